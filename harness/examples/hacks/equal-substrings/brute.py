n, q = map(int, input().split())
s = " " + input()
for _ in range(q):
    k, a, b = map(int, input().split())
    print("YES" if s[a:a + k] == s[b:b + k] else "NO")
