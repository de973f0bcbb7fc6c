# Mistake: unless one end is an ancestor of the other, the path is taken to go through the root.
# fewest-tokens: 10
n, q = map(int, input().split())
adj = [[] for _ in range(n)]
for _ in range(n - 1):
    u, v = map(int, input().split())
    adj[u].append(v)
    adj[v].append(u)
parent = [-1] * n
depth = [-1] * n
depth[0] = 0
order = [0]
for u in order:
    for v in adj[u]:
        if depth[v] < 0:
            parent[v], depth[v] = u, depth[u] + 1
            order.append(v)
for _ in range(q):
    high, low = sorted(map(int, input().split()), key=lambda v: depth[v])
    up = low
    while depth[up] > depth[high]:
        up = parent[up]
    print(depth[low] - depth[high] if up == high else depth[low] + depth[high])
