n, x = map(int, input().split())
a = list(map(int, input().split()))
pairs = [(i + 1, j + 1) for i in range(n) for j in range(i) if a[i] + a[j] == x]
print(*pairs[-1] if pairs else [-1])
