# `add X` adds a copy of X, `remove X` removes one if there is any, and `min` prints the least value or -1.
bag = []
for _ in range(int(input())):
    op, *rest = input().split()
    if op == "min":
        print(min(bag, default=-1))
    elif op == "add":
        bag.append(int(rest[0]))
    elif int(rest[0]) in bag:
        bag.remove(int(rest[0]))
