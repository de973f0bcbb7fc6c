import random
import sys

random.seed(int(sys.argv[1]))
n, q = random.randint(5, 25), random.randint(5, 10)
print(n, q)
print(*sorted(random.randint(1, 30) for _ in range(n)))
for _ in range(q):
    print(random.randint(1, 30))
