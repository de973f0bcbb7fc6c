from math import isqrt

for _ in range(int(input())):
    x = int(input())
    print(int(x > 1 and all(x % d for d in range(2, isqrt(x) + 1))))
