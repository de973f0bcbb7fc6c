n = int(input())
adj = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    u, v, w = map(int, input().split())
    adj[u].append((v, w))
    adj[v].append((u, w))

best = 0
for start in range(1, n + 1):
    todo = [(start, 0, 0)]
    while todo:
        u, parent, dist = todo.pop()
        best = max(best, dist)
        todo += [(v, u, dist + w) for v, w in adj[u] if v != parent]
print(best)
