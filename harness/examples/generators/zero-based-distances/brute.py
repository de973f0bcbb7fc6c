# For each query U V, their distance in a tree on the vertices 0 to N-1.
n, q = map(int, input().split())
dist = [[0 if i == j else n for j in range(n)] for i in range(n)]
for _ in range(n - 1):
    u, v = map(int, input().split())
    dist[u][v] = dist[v][u] = 1
for k in range(n):
    for i in range(n):
        for j in range(n):
            dist[i][j] = min(dist[i][j], dist[i][k] + dist[k][j])
for _ in range(q):
    u, v = map(int, input().split())
    print(dist[u][v])
