n, a = int(input()), list(map(int, input().split()))
print(sum(max(a[i:j + 1]) for i in range(n) for j in range(i, n)))
