# Given the bosses of employees 2 to N, each with a smaller number, count everyone's subordinates.
n = int(input())
boss = [0, 0] + (list(map(int, input().split())) if n > 1 else [])
count = [0] * (n + 1)
for employee in range(2, n + 1):
    above = boss[employee]
    while above:
        count[above] += 1
        above = boss[above]
print(*count[1:])
