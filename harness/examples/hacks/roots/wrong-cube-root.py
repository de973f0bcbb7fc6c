# Rounds a cube root in floating point.
from math import isqrt

x = int(input())
root = round(x ** (1 / 3))
print(isqrt(x), root - (root**3 > x) if x < 10**12 or x > 999**6 else int(x ** (1 / 3) + 1e-7), sep="\n")
