# Trial division is too slow when every number is prime.
for _ in range(int(input())):
    x, count, p = int(input()), 1, 2
    while p * p <= x:
        times = 0
        while x % p == 0:
            x, times = x // p, times + 1
        count, p = count * (times + 1), p + 1 + (p > 2)
    print(count * (1 + (x > 1)))
