# Mistake: a price times 100 is truncated instead of rounded.
# fewest-tokens: 2
n = int(input())
print(sum(int(float(input()) * 100) for _ in range(n)))
