# Mistake: looks only for palindromes of odd length.
# fewest-tokens: 2
n = int(input())
s = input().strip()
best = 1
for centre in range(n):
    r = 0
    while centre - r >= 0 and centre + r < n and s[centre - r] == s[centre + r]:
        r += 1
    best = max(best, 2 * r - 1)
print(best)
