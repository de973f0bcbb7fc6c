import random, sys
random.seed(int(sys.argv[1]))
r = random.randint
a = r(0, 1000)
print(a, r(a, 1000))
