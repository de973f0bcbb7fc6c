# The cheapest path from the top left to the bottom right, going right or down.
n, m = map(int, input().split())
a = [list(map(int, input().split())) for _ in range(n)]


def cheapest(r, c):
    rest = [cheapest(i, j) for i, j in ((r + 1, c), (r, c + 1)) if i < n and j < m]
    return a[r][c] + min(rest, default=0)


print(cheapest(0, 0))
