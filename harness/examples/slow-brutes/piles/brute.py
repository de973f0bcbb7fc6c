from functools import cache
@cache
def wins(piles):
    return any(not wins(tuple(sorted(piles[:i] + (p - k,) + piles[i + 1:]))) for i, p in enumerate(piles) for k in (1, 2, 3) if k <= p)
for _ in range(int(input())):
    input()
    print("first" if wins(tuple(sorted(map(int, input().split())))) else "second")
