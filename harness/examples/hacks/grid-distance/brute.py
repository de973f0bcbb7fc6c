n, m = map(int, input().split())
free = {(i, j) for i in range(n) for j, c in enumerate(input()) if c == "."}
reach, steps = {(0, 0)} & free, 0
while (n - 1, m - 1) not in reach:
    more = reach | {p for i, j in reach for p in ((i+1, j), (i-1, j), (i, j+1), (i, j-1)) if p in free}
    if more == reach:
        steps = -1
        break
    reach, steps = more, steps + 1
print(steps)
