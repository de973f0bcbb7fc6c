n, m = map(int, input().split())
left = [{} for _ in range(n + 1)]
for _ in range(m):
    u, v, c = map(int, input().split())
    left[u][v] = c
    left[v].setdefault(u, 0)
flow = 0
while True:
    came, todo = {1: 0}, [1]
    for u in todo:
        for v, c in left[u].items():
            if c and v not in came:
                came[v] = u
                todo.append(v)
    if n not in came:
        break
    path, v = [], n
    while v != 1:
        path.append((came[v], v))
        v = came[v]
    more = min(left[u][v] for u, v in path)
    flow += more
    for u, v in path:
        left[u][v] -= more
        left[v][u] += more
print(flow)
