import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(5, 20)
print(n)
for _ in range(n):
    print(f"{random.uniform(0.01, 99.99):.2f}")
