stack = []
for _ in range(int(input())):
    kind, *value = map(int, input().split())
    if kind == 1:
        stack += value
    else:
        print(stack.pop() if stack else 0)
