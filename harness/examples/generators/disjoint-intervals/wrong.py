# Mistake: the greedy goes by left end instead of right end.
# fewest-tokens: 7
n = int(input())
intervals = sorted(tuple(map(int, input().split())) for _ in range(n))
count = end = 0
for left, right in intervals:
    if left > end:
        count += 1
        end = right
print(count)
