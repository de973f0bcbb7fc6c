# The weight of a minimum spanning tree of a connected simple graph.
n, m = map(int, input().split())
edges = [tuple(map(int, input().split())) for _ in range(m)]
group = list(range(n + 1))
total = 0
for u, v, w in sorted(edges, key=lambda edge: edge[2]):
    if group[u] != group[v]:
        group = [group[u] if g == group[v] else g for g in group]
        total += w
print(total)
