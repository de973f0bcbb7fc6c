# Mistake: keeps one position for each value, so it misses a pair of equal values.
# fewest-tokens: 4
n, x = map(int, input().split())
position = {value: i for i, value in enumerate(map(int, input().split()), 1)}
for value, i in position.items():
    j = position.get(x - value, i)
    if j != i:
        print(i, j)
        break
else:
    print(-1)
