# Mistake: the flood fill never goes up.
# fewest-tokens: 4
n, m = map(int, input().split())
grid = [input().strip() for _ in range(n)]
free = {(r, c) for r in range(n) for c in range(m) if grid[r][c] == "."}
best = 0
while free:
    region = [min(free)]
    free.remove(region[0])
    for r, c in region:
        for cell in (r + 1, c), (r, c + 1), (r, c - 1):
            if cell in free:
                free.remove(cell)
                region.append(cell)
    best = max(best, len(region))
print(best)
