# Mistake: takes either all the odd positions or all the even ones.
# fewest-tokens: 5
n = int(input())
a = list(map(int, input().split()))
print(max(sum(a[::2]), sum(a[1::2])))
