# Exits 0 if the input on stdin is valid, and 1 if not.
import re
import sys

lines = [line.split() for line in sys.stdin.read().splitlines()][::-1]


def need(condition):
    if not condition:
        sys.exit(1)


def words():
    return lines.pop() if lines else []


def number(token, low, high):
    need(re.fullmatch(r"0|-?[1-9][0-9]*", token) and low <= int(token) <= high)
    return int(token)


def ints(*ranges):
    tokens = words()
    need(len(tokens) == len(ranges))
    return [number(token, *bounds) for token, bounds in zip(tokens, ranges)]


def array(count, low, high):
    return ints(*[(low, high)] * count)


n, m = array(2, 1, 10**5)
edges = {tuple(array(2, 1, n)) for _ in range(m)}
need(len(edges) == m)
after = [[] for _ in range(n + 1)]
waiting = [0] * (n + 1)
for u, v in edges:
    after[u].append(v)
    waiting[v] += 1
order = [v for v in range(1, n + 1) if not waiting[v]]
for u in order:
    for v in after[u]:
        waiting[v] -= 1
        if not waiting[v]:
            order.append(v)
need(len(order) == n)
need(not any(lines))
