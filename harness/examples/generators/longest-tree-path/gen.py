import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(5, 20)
label = list(range(1, n + 1))
random.shuffle(label)
edges = [(label[i], label[random.randrange(i)]) for i in range(1, n)]
random.shuffle(edges)
print(n)
for u, v in edges:
    if random.random() < 0.5:
        u, v = v, u
    print(u, v)
