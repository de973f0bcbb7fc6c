# Mistake: colours only the component of vertex 1.
# fewest-tokens: 8
n, m = map(int, input().split())
adj = [[] for _ in range(n + 1)]
for _ in range(m):
    u, v = map(int, input().split())
    adj[u].append(v)
    adj[v].append(u)
team = {1: 0}
order = [1]
possible = True
for u in order:
    for v in adj[u]:
        if v not in team:
            team[v] = 1 - team[u]
            order.append(v)
        elif team[v] == team[u]:
            possible = False
print("YES" if possible else "NO")
