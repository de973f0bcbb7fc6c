# Mistake: assumes that each swap can put two elements in place.
# fewest-tokens: 5
n = int(input())
a = list(map(int, input().split()))
misplaced = sum(x != i for i, x in enumerate(a, 1))
print((misplaced + 1) // 2)
