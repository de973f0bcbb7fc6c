import random, sys
random.seed(int(sys.argv[1]))
r = random.randint
t = r(1, 3)
print(t)
for _ in range(t):
    n = r(1, 4)
    print(n)
    print(*(r(0, 6) for _ in range(n)))
