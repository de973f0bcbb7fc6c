# Mistake: counts the places where the value changes, as if the array were sorted.
# fewest-tokens: 7
n, q = map(int, input().split())
a = list(map(int, input().split()))
changes = [0]
for i in range(1, n):
    changes.append(changes[-1] + (a[i] != a[i - 1]))
for _ in range(q):
    left, right = map(int, input().split())
    print(changes[right - 1] - changes[left - 1] + 1)
