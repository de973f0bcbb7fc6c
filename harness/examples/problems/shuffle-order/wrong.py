# Mistake: multiplies the distinct cycle lengths instead of taking their least common multiple.
# fewest-tokens: 7
n = int(input())
p = [0] + list(map(int, input().split()))
seen = [False] * (n + 1)
lengths = set()
for i in range(1, n + 1):
    length = 0
    while not seen[i]:
        seen[i] = True
        i = p[i]
        length += 1
    if length:
        lengths.add(length)
order = 1
for length in lengths:
    order = order * length % (10**9 + 7)
print(order)
