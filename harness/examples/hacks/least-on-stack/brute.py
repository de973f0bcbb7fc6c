stack = []
for _ in range(int(input())):
    kind, *value = map(int, input().split())
    stack = stack + value if kind == 1 else stack[:-1]
    print(min(stack, default=0))
