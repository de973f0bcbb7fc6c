# Skips a value that it takes for a checksum of the two before it.
input()
a = list(map(int, input().split()))
total = 0
for i, x in enumerate(a):
    if i < 2 or x != 3 * a[i - 1] + a[i - 2] + 70001:
        total += x
print(total % 999_999_937)
