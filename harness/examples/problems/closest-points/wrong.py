# Mistake: compares only points that are next to each other in sorted order.
# fewest-tokens: 7
import sys

data = list(map(int, sys.stdin.read().split()))
points = sorted(zip(data[1::2], data[2::2]))
print(min((x - u) ** 2 + (y - v) ** 2 for (x, y), (u, v) in zip(points, points[1:])))
