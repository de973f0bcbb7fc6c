# Follows every path of the same length.
import heapq
import sys

n, m, *rest = map(int, sys.stdin.read().split())
out = [[] for _ in range(n + 1)]
for u, v, w in zip(rest[::3], rest[1::3], rest[2::3]):
    out[u].append((v, w))
best, heap = [float("inf")] * (n + 1), [(0, 1)]
while heap:
    d, u = heapq.heappop(heap)
    if d <= best[u]:
        best[u] = d
        for v, w in out[u]:
            if d + w < best[v]:
                heapq.heappush(heap, (d + w, v))
print(-1 if best[n] == float("inf") else best[n])
