# Its recursion limit is below the bound on N.
import sys
input = sys.stdin.readline
sys.setrecursionlimit(10 ** 5)

def dfs(u, p):
    for v in g[u]:
        if v != p:
            dfs(v, u)
            size[u] += size[v]

for _ in range(int(input())):
    n = int(input())
    g = [[] for _ in range(n + 1)]
    for _ in range(n - 1):
        u, v = map(int, input().split())
        g[u].append(v)
        g[v].append(u)
    size = [1] * (n + 1)
    dfs(1, 0)
    print(*size[1:])
