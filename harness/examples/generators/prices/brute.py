# The total in cents of N prices, each written with two decimals.
from decimal import Decimal

n = int(input())
print(int(sum(Decimal(input()) for _ in range(n)) * 100))
