import random
import sys

random.seed(int(sys.argv[1]))
N = 8
print(N, random.randint(10, 50))
for _ in range(N):
    print(random.randint(1, 20), random.randint(1, 100))
