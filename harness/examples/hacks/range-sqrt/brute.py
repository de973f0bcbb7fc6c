from math import isqrt
n, q = map(int, input().split())
a = [0] + list(map(int, input().split()))
for _ in range(q):
    t, l, r, *x = map(int, input().split())
    if t == 3:
        print(sum(a[l:r + 1]))
    else:
        for i in range(l, r + 1):
            a[i] = a[i] + x[0] if t == 1 else isqrt(a[i])
