import random
import sys

random.seed(int(sys.argv[1]))
t = random.randint(1, 5)
print(t)
for _ in range(t):
    n = random.randint(5, 12)
    print(n)
    print(" ".join(str(random.randint(1, 20)) for _ in range(n)))
