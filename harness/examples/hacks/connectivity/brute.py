n, q = map(int, input().split())
c = list(range(n + 1))
for _ in range(q):
    t, u, v = map(int, input().split())
    if t == 1:
        c = [c[u] if x == c[v] else x for x in c]
    else:
        print("YES" if c[u] == c[v] else "NO")
