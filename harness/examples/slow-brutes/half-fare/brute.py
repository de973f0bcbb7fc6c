n, m = map(int, input().split())
roads = [[] for _ in range(n + 1)]
for _ in range(m):
    u, v, w = map(int, input().split())
    roads[u].append((v, w))
    roads[v].append((u, w))
def best(at, seen, fares):
    if at == n:
        return sum(fares) - max(fares) + max(fares) // 2
    return min((best(to, seen | {to}, fares + [w]) for to, w in roads[at] if to not in seen), default=10**30)
print(best(1, {1}, []))
