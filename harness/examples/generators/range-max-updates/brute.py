# `1 I X` sets A[I] to X, and `2 L R` prints the maximum of A[L..R].
n, q = map(int, input().split())
a = list(map(int, input().split()))
for _ in range(q):
    kind, x, y = map(int, input().split())
    if kind == 1:
        a[x - 1] = y
    else:
        print(max(a[x - 1 : y]))
