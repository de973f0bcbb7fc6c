# The fewest swaps of any two elements that sort a permutation.
n = int(input())
a = list(map(int, input().split()))
swaps = 0
for i in range(n):
    j = a.index(i + 1)
    if j != i:
        a[i], a[j] = a[j], a[i]
        swaps += 1
print(swaps)
