from itertools import permutations
first, *rest = [tuple(map(int, input().split())) for _ in range(int(input()))]
def length(tour): return sum(abs(a[0] - b[0]) + abs(a[1] - b[1]) for a, b in zip(tour, tour[1:]))
print(min(length((first, *order, first)) for order in permutations(rest)))
