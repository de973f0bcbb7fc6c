# Mistake: the binary search stops at any equal element, not at the first.
# fewest-tokens: 6
n, q = map(int, input().split())
a = list(map(int, input().split()))
for _ in range(q):
    x = int(input())
    low, high, found = 0, n - 1, -1
    while low <= high:
        mid = (low + high) // 2
        if a[mid] == x:
            found = mid + 1
            break
        if a[mid] < x:
            low = mid + 1
        else:
            high = mid - 1
    print(found)
