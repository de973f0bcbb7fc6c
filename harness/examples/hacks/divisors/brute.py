from math import isqrt

for _ in range(int(input())):
    x = int(input())
    print(len({each for d in range(1, isqrt(x) + 1) if x % d == 0 for each in (d, x // d)}))
