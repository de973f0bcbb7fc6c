# Takes a logarithm in floating point.
import math
for _ in range(int(input())):
    n, k = map(int, input().split())
    print(int(math.log(n, k)) + 1)
