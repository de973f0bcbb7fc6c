a, b, c = map(int, input().split())
layer, seen, steps = {(0, 0)}, {(0, 0)}, 0
while layer and not any(c in state for state in layer):
    after = set()
    for x, y in layer:
        right, left = min(x, b - y), min(y, a - x)
        after |= {(a, y), (x, b), (0, y), (x, 0), (x - right, y + right), (x + left, y - left)}
    layer, steps = after - seen, steps + 1
    seen |= layer
print(steps if layer else -1)
