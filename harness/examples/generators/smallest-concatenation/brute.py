# The smallest string made by joining all the words in some order.
from itertools import permutations

words = [input().strip() for _ in range(int(input()))]
print(min(map("".join, permutations(words))))
