import random
import sys

random.seed(int(sys.argv[1]))
q = random.randint(10, 30)
print(q)
for _ in range(q):
    op = random.choice(["add", "add", "remove", "min"])
    if op == "min":
        print(op)
    else:
        print(op, random.randint(1, 6))
