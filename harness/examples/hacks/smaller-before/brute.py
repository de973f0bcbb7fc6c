input()
a = list(map(int, input().split()))
print(*(max((y for y in a[:i] if y < x), default=0) for i, x in enumerate(a)))
