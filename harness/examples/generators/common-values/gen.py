import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(2, 6)
print(n)
for _ in range(n):
    k = random.randint(1, 8)
    print(k, *[random.randint(1, 6) for _ in range(k)])
