# The largest total value of items (weight, value) that fit the capacity.
n, capacity = map(int, input().split())
items = [tuple(map(int, input().split())) for _ in range(n)]
choices = [(0, 0)]
for weight, value in items:
    choices += [(w + weight, v + value) for w, v in choices]
print(max(v for w, v in choices if w <= capacity))
