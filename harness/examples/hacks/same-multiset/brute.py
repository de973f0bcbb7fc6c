for _ in range(int(input())):
    input()
    print("YES" if sorted(input().split()) == sorted(input().split()) else "NO")
