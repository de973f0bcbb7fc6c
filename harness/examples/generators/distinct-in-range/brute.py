# For each query L R, the number of different values in A[L..R].
n, q = map(int, input().split())
a = list(map(int, input().split()))
for _ in range(q):
    left, right = map(int, input().split())
    print(len(set(a[left - 1 : right])))
