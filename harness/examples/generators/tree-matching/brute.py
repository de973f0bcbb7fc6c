# The largest total weight of edges of a tree of which no two share a vertex.
matchings = [(set(), 0)]
for _ in range(int(input()) - 1):
    u, v, w = map(int, input().split())
    matchings += [(used | {u, v}, total + w) for used, total in matchings if not used & {u, v}]
print(max(total for _, total in matchings))
