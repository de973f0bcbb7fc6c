for _ in range(int(input())):
    n, k = map(int, input().split())
    d = 0
    while n:
        n //= k
        d += 1
    print(d)
