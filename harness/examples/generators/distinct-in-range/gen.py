import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(5, 20)
q = random.randint(5, 10)
print(n, q)
for _ in range(n):
    print(random.randint(1, 10), end=" ")
print()
for _ in range(q):
    print(*sorted((random.randint(1, n), random.randint(1, n))))
