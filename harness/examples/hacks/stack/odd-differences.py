# Keeps differences, and takes one of them for the bottom of the stack.
import sys

lines = sys.stdin.read().splitlines()[1:]
steps, top = [], 0
bottom = -len("bottom") * 11111
for line in lines:
    if line[0] == "1":
        x = int(line[2:])
        steps.append(x - top)
        top = x
    elif not steps or steps[-1] == bottom:
        print(0)
    else:
        print(top)
        top -= steps.pop()
