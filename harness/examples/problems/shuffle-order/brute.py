import math

n = int(input())
p = [0] + list(map(int, input().split()))
order = 1
for card in range(1, n + 1):
    place, shuffles = p[card], 1
    while place != card:
        place, shuffles = p[place], shuffles + 1
    order = order * shuffles // math.gcd(order, shuffles)
print(order % (10**9 + 7))
