for _ in range(int(input())):
    n = int(input())
    es = [tuple(map(int, input().split())) for _ in range(n - 1)]
    up = {1: {1}}
    while len(up) < n:
        for a, b in es:
            for u, v in ((a, b), (b, a)):
                if u in up and v not in up:
                    up[v] = up[u] | {v}
    print(*[sum(v in s for s in up.values()) for v in range(1, n + 1)])
