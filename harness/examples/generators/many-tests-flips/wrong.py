# Mistake: with one zero too many the window restarts there, instead of dropping only its first zero.
# fewest-tokens: 4
for _ in range(int(input())):
    n, k = map(int, input().split())
    best = left = zeros = 0
    for right, bit in enumerate(input().strip()):
        zeros += bit == "0"
        if zeros > k:
            left, zeros = (right, 1) if k else (right + 1, 0)
        best = max(best, right - left + 1)
    print(best)
