# The most closed intervals [L, R] of which no two share a point.
n = int(input())
intervals = sorted(tuple(map(int, input().split())) for _ in range(n))
best = []
for i in range(n):
    best.append(1 + max((best[j] for j in range(i) if intervals[j][1] < intervals[i][0]), default=0))
print(max(best))
