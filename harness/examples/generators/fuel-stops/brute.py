# The least cost of driving past N towns, given their fuel prices and the N-1 gaps. The tank has no limit.
n = int(input())
price = list(map(int, input().split()))
gap = [int(input()) for _ in range(n - 1)]
print(sum(gap[i] * min(price[: i + 1]) for i in range(n - 1)))
