# Mistake: passes the counts up in increasing order, before they are complete.
# fewest-tokens: 3
n = int(input())
boss = [0, 0] + (list(map(int, input().split())) if n > 1 else [])
count = [0] * (n + 1)
for employee in range(2, n + 1):
    count[boss[employee]] += count[employee] + 1
print(*count[1:])
