# Its pointer falls back, and then walks all the way again.
import sys
input = sys.stdin.readline
n, q = map(int, input().split())
a = [min(int(x), n + 1) for x in input().split()]
cnt = [0] * (n + 2)
for x in a:
    cnt[x] += 1
mex = 0
out = []
for _ in range(q):
    i, x = map(int, input().split())
    old = a[i - 1]
    a[i - 1] = x = min(x, n + 1)
    cnt[x] += 1
    cnt[old] -= 1
    if cnt[old] == 0 and old < mex:
        mex = old
    while cnt[mex]:
        mex += 1
    out.append(mex)
print("\n".join(map(str, out)))
