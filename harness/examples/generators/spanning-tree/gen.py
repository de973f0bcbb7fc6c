import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(5, 10)
m = random.randint(n - 1, min(20, n * (n - 1) // 2))
edges = {(random.randint(1, v - 1), v) for v in range(2, n + 1)}
while len(edges) < m:
    edges.add(tuple(sorted(random.sample(range(1, n + 1), 2))))
edges = sorted(edges)
random.shuffle(edges)
print(n, m)
for u, v in edges:
    print(u, v, random.randint(1, 30))
