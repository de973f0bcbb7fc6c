import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(5, 15)
print(n)
for _ in range(n):
    l = random.randint(1, 40)
    r = random.randint(l, 40)
    print(l, r)
