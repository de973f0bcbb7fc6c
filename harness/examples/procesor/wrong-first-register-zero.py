# Mistake: sets the first register of each group to 0, though a cycle with a net rotation can force bits to 1.
# harness-expect: WA WA|TLE|MLE
# fewest-tokens: 13
import sys


def rotr(x, m):
    m %= 32
    return (x >> m | x << (32 - m)) & 0xFFFFFFFF


def main():
    read = sys.stdin.buffer.readline
    n, e = map(int, read().split())
    turned = [0] * (n + 1)
    adj = [[] for _ in range(n + 1)]
    for _ in range(e):
        kind, k, x = map(int, read().split())
        if kind == 1:
            turned[k] = (turned[k] + x) % 32
        else:
            result = int(read())
            adj[k].append((x, turned[k], turned[x], result))
            adj[x].append((k, turned[x], turned[k], result))

    value = [None] * (n + 1)
    for first in range(1, n + 1):
        if value[first] is not None:
            continue
        value[first] = 0
        todo = [first]
        while todo:
            u = todo.pop()
            for v, turn_u, turn_v, result in adj[u]:
                want = rotr(rotr(value[u], turn_u) ^ result, -turn_v)
                if value[v] is None:
                    value[v] = want
                    todo.append(v)
                elif value[v] != want:
                    print(-1)
                    return
    print(*value[1:])


main()
