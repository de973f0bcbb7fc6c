# Mistake: assumes that the walk is periodic after its first 2(N-1) steps.
# harness-expect: WA|TLE WA WA|TLE WA|TLE
# fewest-tokens: 16
import sys


def main():
    read = sys.stdin.buffer.readline
    n, q = map(int, read().split())
    doors = [()] + [tuple(map(int, read().split()[1:])) for _ in range(n)]
    period = 2 * (n - 1)
    laser = [0] * (n + 1)
    room = 1
    walk = [room]
    for _ in range(2 * period):
        laser[room] = (laser[room] + 1) % len(doors[room])
        room = doors[room][laser[room]]
        walk.append(room)
    out = []
    for _ in range(q):
        k = int(read())
        out.append(walk[k] if k <= period else walk[period + k % period])
    print("\n".join(map(str, out)))


main()
