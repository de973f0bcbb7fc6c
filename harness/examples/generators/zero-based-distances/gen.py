import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(5, 15)
q = random.randint(5, 10)
label = random.sample(range(n), n)
print(n, q)
for i in range(1, n):
    print(label[random.randrange(i)], label[i])
for _ in range(q):
    print(random.randrange(n), random.randrange(n))
