# Mistake: always steps to the cheaper of the next two cells.
# fewest-tokens: 8
n, m = map(int, input().split())
a = [list(map(int, input().split())) for _ in range(n)]
r = c = 0
total = a[0][0]
while (r, c) != (n - 1, m - 1):
    if c == m - 1 or (r < n - 1 and a[r + 1][c] <= a[r][c + 1]):
        r += 1
    else:
        c += 1
    total += a[r][c]
print(total)
