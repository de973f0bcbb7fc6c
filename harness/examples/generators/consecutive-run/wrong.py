# Mistake: the length of the run is not reset at a gap.
# fewest-tokens: 5
n = int(input())
a = list(map(int, input().split()))
a.sort()
best = run = 1
for i in range(1, n):
    if a[i] > a[i - 1] + 1:
        continue
    run += 1
    best = max(best, run)
print(best)
