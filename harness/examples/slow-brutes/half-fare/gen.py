import random, sys
random.seed(int(sys.argv[1]))
r = random.randint
n = r(2, 7)
pairs = {(r(1, v - 1), v) for v in range(2, n + 1)}
pairs |= {tuple(sorted(random.sample(range(1, n + 1), 2))) for _ in range(r(0, 8))}
print(n, len(pairs))
for u, v in sorted(pairs): print(u, v, r(1, 20))
