# Mistake: the last window is never compared.
# fewest-tokens: 4
n, k = map(int, input().split())
a = list(map(int, input().split()))
best = window = sum(a[:k])
for i in range(k, n):
    best = max(best, window)
    window += a[i] - a[i - k]
print(best)
