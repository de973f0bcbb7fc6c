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


def connected(vertices, edges):
    adj = {v: [] for v in vertices}
    for u, v, *_ in edges:
        adj[u].append(v)
        adj[v].append(u)
    todo = [vertices[0]]
    while todo:
        todo += adj.pop(todo.pop(), [])
    return not adj


n, q = array(2, 1, 10**5)
need(connected(range(n), [array(2, 0, n - 1) for _ in range(n - 1)]))
for _ in range(q):
    array(2, 0, n - 1)
need(not any(lines))
