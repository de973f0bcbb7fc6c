# Mistake: schedules a course after its first prerequisite, not after its last.
# fewest-tokens: 8
n, m = map(int, input().split())
after = [[] for _ in range(n + 1)]
semester = [1] * (n + 1)
for _ in range(m):
    u, v = map(int, input().split())
    after[u].append(v)
    semester[v] = 0
order = [v for v in range(1, n + 1) if semester[v]]
for u in order:
    for v in after[u]:
        if not semester[v]:
            semester[v] = semester[u] + 1
            order.append(v)
print(max(semester))
