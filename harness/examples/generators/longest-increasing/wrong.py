# Mistake: from each start, greedily takes every value larger than the last one taken.
# fewest-tokens: 5
n = int(input())
a = list(map(int, input().split()))
best = 0
for start in range(n):
    last, length = 0, 0
    for x in a[start:]:
        if x > last:
            last, length = x, length + 1
    best = max(best, length)
print(best)
