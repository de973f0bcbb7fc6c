"""Tiny procesor cases, as procesor-gen.cpp draws them."""
import random
import sys

random.seed(int(sys.argv[1]) if len(sys.argv) > 1 else None)
n, e = random.randint(2, 6), random.randint(1, 10)
value = [random.getrandbits(32) for _ in range(n)]
print(n, e)
for _ in range(e):
    k, other, m = random.randrange(n), random.randrange(n), random.randrange(32)
    if random.randrange(4):
        print(2, k + 1, other + 1)
        print(value[k] ^ value[other])
    else:
        print(1, k + 1, m)
        value[k] = (value[k] >> m | value[k] << 32 - m) & 0xFFFFFFFF
