from bisect import bisect_left
n, p = map(int, input().split())
k = list(map(int, input().split()))
print(bisect_left(range(min(k) * p + 1), p, key=lambda t: sum(t // x for x in k)))
