# Mistake: counts the floor cells with no floor above or to the left, but a room can have several such
# corners.
# fewest-tokens: 4
rows, cols = map(int, input().split())
above = "#" * cols
rooms = 0
for _ in range(rows):
    row = input().strip()
    rooms += sum(cell == "." and up == left == "#" for cell, up, left in zip(row, above, "#" + row))
    above = row
print(rooms)
