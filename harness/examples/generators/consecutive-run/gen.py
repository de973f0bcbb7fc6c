import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(5, 20)
print(n)
print(*random.sample(range(1, 41), n))
