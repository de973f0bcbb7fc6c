import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(5, 30)
print(n)
print("".join(random.choices("abc", k=n)))
