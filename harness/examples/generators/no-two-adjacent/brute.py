# The largest sum of elements of which no two are adjacent.
n = int(input())
a = list(map(int, input().split()))
print(max(sum(a[i] for i in range(n) if mask >> i & 1) for mask in range(1 << n) if not mask & mask << 1))
