import random, sys
random.seed(int(sys.argv[1]))
r = random.randint
n = r(4, 8)
print(n)
for _ in range(n): print(r(0, 100), r(0, 100))
