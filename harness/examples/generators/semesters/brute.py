# The fewest semesters for N courses, where `U V` means that U comes in an earlier one than V.
n, m = map(int, input().split())
edges = [tuple(map(int, input().split())) for _ in range(m)]
semester = [1] * (n + 1)
for _ in range(n):
    for u, v in edges:
        semester[v] = max(semester[v], semester[u] + 1)
print(max(semester))
