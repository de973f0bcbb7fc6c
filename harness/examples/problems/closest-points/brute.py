from itertools import combinations

points = [tuple(map(int, input().split())) for _ in range(int(input()))]
print(min((x - u) ** 2 + (y - v) ** 2 for (x, y), (u, v) in combinations(points, 2)))
