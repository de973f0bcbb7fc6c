# Mistake: assumes that a longest path goes through vertex 1.
# fewest-tokens: 11
n = int(input())
adj = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    u, v = map(int, input().split())
    adj[u].append(v)
    adj[v].append(u)


def height(u, parent):
    return 1 + max((height(v, u) for v in adj[u] if v != parent), default=0)


print(sum(sorted(height(v, 1) for v in adj[1])[-2:]))
