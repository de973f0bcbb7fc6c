import sys

n, m, *rest = map(int, sys.stdin.read().split())
edges = list(zip(rest[::3], rest[1::3], rest[2::3]))
best = [None] * (n + 1)
best[1], changed = 0, True
while changed:
    changed = False
    for u, v, w in edges:
        if best[u] is not None and (best[v] is None or best[u] + w < best[v]):
            best[v], changed = best[u] + w, True
print(-1 if best[n] is None else best[n])
