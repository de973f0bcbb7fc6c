import random, sys
random.seed(int(sys.argv[1]))
r = random.randint
print(r(1, 10**5))
