n = int(input())
c = [0] + list(map(int, input().split()))
p = [0, 0] + list(map(int, input().split()))
seen = [set() for _ in range(n + 1)]
for v in range(1, n + 1):
    u = v
    while u:
        seen[u].add(c[v])
        u = p[u]
print(*map(len, seen[1:]))
