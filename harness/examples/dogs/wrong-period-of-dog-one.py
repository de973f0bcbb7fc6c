# Mistake: assumes that everything repeats from dog 1's second bark on.
# harness-expect: WA
# fewest-tokens: 12
import sys


def main():
    data = map(int, sys.stdin.read().split())
    d = next(data)
    wait = [0] + [next(data) for _ in range(d)]
    listeners = [set() for _ in range(d + 1)]
    for _ in range(next(data)):
        i, j = next(data), next(data)
        listeners[i].add(j)
    t = next(data)

    barking = [[] for _ in range(t + max(wait) + 1)]
    barking[0].append(1)
    asleep = set(range(2, d + 1))
    period = t + 1
    for now in range(t + 1):
        if now > 0 and 1 in barking[now]:
            period = now
            break
        heard = set()
        for dog in barking[now]:
            heard |= listeners[dog]
        for dog in heard & asleep:
            barking[now + wait[dog]].append(dog)
        asleep -= heard
        asleep.update(barking[now])
    count = [0] * (d + 1)
    for now in range(t + 1):
        for dog in barking[now % period]:
            count[dog] += 1
    print(*count[1:], sep="\n")


main()
