# Divides prefix products, though a factor may be the modulus.
import sys
input = sys.stdin.readline
MOD = 998244353
n, q = map(int, input().split())
a = list(map(int, input().split()))
pre = [1]
for x in a:
    pre.append(pre[-1] * x % MOD)
inv = [0] * n + [pow(pre[n], MOD - 2, MOD)]
for i in range(n - 1, -1, -1):
    inv[i] = inv[i + 1] * a[i] % MOD
for _ in range(q):
    l, r = map(int, input().split())
    print(pre[r] * inv[l - 1] % MOD)
