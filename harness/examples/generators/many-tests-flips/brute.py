# For each test (N K, then N bits), the longest run of ones after changing at most K zeros.
for _ in range(int(input())):
    n, k = map(int, input().split())
    s = input().strip()
    print(max(j - i for i in range(n) for j in range(i, n + 1) if s.count("0", i, j) <= k))
