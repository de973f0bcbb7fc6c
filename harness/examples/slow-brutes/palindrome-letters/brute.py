n, s = int(input()), input()
picks = ([s[i] for i in range(n) if mask >> i & 1] for mask in range(1 << n))
print(max(len(pick) for pick in picks if pick == pick[::-1]))
