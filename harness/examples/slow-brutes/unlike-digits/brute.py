a, b = map(int, input().split())
print(sum(all(x != y for x, y in zip(str(n), str(n)[1:])) for n in range(a, b + 1)))
