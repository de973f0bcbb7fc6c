n, m = map(int, input().split())
edges = [tuple(map(int, input().split())) for _ in range(m)]
ends = set(range(1, n + 1))
length = -1
while ends:
    length += 1
    ends = {v for u, v in edges if u in ends}
print(length)
