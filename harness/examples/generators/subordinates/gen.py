import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(5, 30)
print(n)
print(*[random.randint(1, i - 1) for i in range(2, n + 1)])
