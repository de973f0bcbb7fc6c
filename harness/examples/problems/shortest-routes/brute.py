n, m = map(int, input().split())
edges = [tuple(map(int, input().split())) for _ in range(m)]
dist = [10**18] * (n + 1)
dist[1] = 0
for _ in range(n):
    for u, v, w in edges:
        dist[v] = min(dist[v], dist[u] + w)
        dist[u] = min(dist[u], dist[v] + w)
print(*dist[1:])
