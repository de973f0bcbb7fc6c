rows, cols = map(int, input().split())
grid = [input().strip() for _ in range(rows)]
room = {(r, c): (r, c) for r in range(rows) for c in range(cols) if grid[r][c] == "."}
changed = True
while changed:
    changed = False
    for r, c in room:
        for other in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
            if other in room and room[other] < room[r, c]:
                room[r, c] = room[other]
                changed = True
print(len(set(room.values())))
