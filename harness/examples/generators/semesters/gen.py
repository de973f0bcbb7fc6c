import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(5, 12)
order = random.sample(range(1, n + 1), n)
pairs = [(order[i], order[j]) for i in range(n) for j in range(i + 1, n)]
edges = random.sample(pairs, random.randint(5, min(20, len(pairs))))
print(n, len(edges))
for u, v in edges:
    print(u, v)
