import random, sys
random.seed(int(sys.argv[1]))
r = random.randint
print(r(1, 2000), r(1, 2000), r(1, 2000))
