# For each query X, its first position in a sorted array, or -1.
n, q = map(int, input().split())
a = list(map(int, input().split()))
for _ in range(q):
    x = int(input())
    print(a.index(x) + 1 if x in a else -1)
