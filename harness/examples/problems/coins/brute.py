from itertools import product

n = int(input())
p = list(map(float, input().split()))
total = 0.0
for heads in product([False, True], repeat=n):
    if 2 * sum(heads) > n:
        chance = 1.0
        for head, x in zip(heads, p):
            chance *= x if head else 1 - x
        total += chance
print(f"{total:.12f}")
