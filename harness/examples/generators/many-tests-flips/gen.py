import random
import sys

random.seed(int(sys.argv[1]))
T = 3
print(T)
for _ in range(T):
    n = random.randint(5, 20)
    print(n, random.randint(0, n))
    print("".join(random.choice("01") for _ in range(n)))
