n, a = int(input()), list(map(int, input().split()))
print(min(abs(sum(a) - 2 * sum(a[i] for i in range(n) if mask >> i & 1)) for mask in range(1 << n)))
