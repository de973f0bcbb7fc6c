n, q = map(int, input().split())
a = [0] + list(map(int, input().split()))
for _ in range(q):
    t, l, r, *x = map(int, input().split())
    if t == 1:
        a[l:r + 1] = x * (r - l + 1)
    else:
        print(sum(a[l:r + 1]))
