# Whether N people can form two teams with each pair of rivals apart. Pairs may repeat.
n, m = map(int, input().split())
edges = [tuple(map(int, input().split())) for _ in range(m)]
possible = any(all((mask >> u ^ mask >> v) & 1 for u, v in edges) for mask in range(0, 2 << n, 2))
print("YES" if possible else "NO")
