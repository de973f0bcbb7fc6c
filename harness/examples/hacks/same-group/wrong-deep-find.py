# Finds roots by recursion, without minding sizes.
import sys

n, q, *rest = map(int, sys.stdin.read().split())
up = list(range(n + 1))


def root(v):
    if up[v] != v:
        up[v] = root(up[v])
    return up[v]


for kind, u, v in zip(rest[::3], rest[1::3], rest[2::3]):
    if kind == 1:
        up[root(u)] = root(v)
    else:
        print(int(root(u) == root(v)))
