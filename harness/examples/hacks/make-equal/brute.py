for _ in range(int(input())):
    n = int(input())
    a = input().split()
    print(n - max(a.count(x) for x in a))
