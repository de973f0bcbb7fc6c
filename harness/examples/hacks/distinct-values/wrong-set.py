# Keys can collide in a set.
input()
print(len(set(map(int, input().split()))))
