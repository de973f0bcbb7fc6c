import random, sys
random.seed(int(sys.argv[1]))
r = random.randint
n = r(1, 4)
print(n, r(1, 200))
print(*(r(1, 30) for _ in range(n)))
