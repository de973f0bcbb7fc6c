# Mistake: compares a price only with the previous one, not with the lowest so far.
# fewest-tokens: 8
n = int(input())
price = list(map(int, input().split()))
gap = [int(input()) for _ in range(n - 1)]
total = 0
previous = price[0]
for here, length in zip(price, gap):
    total += length * min(previous, here)
    previous = here
print(total)
