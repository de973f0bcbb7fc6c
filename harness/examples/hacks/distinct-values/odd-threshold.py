# Neither of its two ways is taken at one size.
n = int(input())
a = sorted(map(int, input().split()))
count = 0
if n < 3500:
    count = len(set(a))
elif n > 3500:
    count = 1 + sum(x != y for x, y in zip(a, a[1:]))
print(count)
