n, q = map(int, input().split())
group = list(range(n + 1))
for _ in range(q):
    kind, u, v = map(int, input().split())
    if kind == 1:
        old, new = group[u], group[v]
        group = [new if each == old else each for each in group]
    else:
        print(int(group[u] == group[v]))
