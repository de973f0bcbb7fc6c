import random, sys
random.seed(int(sys.argv[1]))
r = random.randint
n = r(1, 10)
print(n)
print(*(r(1, 1000) for _ in range(n)))
