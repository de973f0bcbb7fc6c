n, q = map(int, input().split())
a = [0] + list(map(int, input().split()))
for _ in range(q):
    t, *v = map(int, input().split())
    if t == 1:
        a[v[0]] = v[1]
    else:
        l, r, x, y = v
        print(next((i for i in range(l, r + 1) if x <= a[i] <= y), -1))
