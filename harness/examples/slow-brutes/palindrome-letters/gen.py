import random, sys
random.seed(int(sys.argv[1]))
r = random.randint
n = r(1, 12)
print(n)
print("".join(random.choices("abcd", k=n)))
