# The longest run of consecutive integers among N different values.
n = int(input())
a = list(map(int, input().split()))
print(max(k for x in a for k in range(1, n + 1) if all(x + i in a for i in range(k))))
