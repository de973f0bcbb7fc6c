# Mistake: counts values that occur at least N times, though one list may repeat a value.
# fewest-tokens: 6
from collections import Counter

n = int(input())
lists = [list(map(int, input().split()))[1:] for _ in range(n)]
seen = Counter(x for row in lists for x in row)
print(sum(times >= n for times in seen.values()))
