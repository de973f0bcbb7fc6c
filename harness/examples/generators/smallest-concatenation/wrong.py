# Mistake: sorts the words alphabetically, which is wrong when one is a prefix of another.
# fewest-tokens: 3
words = [input().strip() for _ in range(int(input()))]
print("".join(sorted(words)))
