# Keeps a list of the barking dogs for each second, and the set of sleeping dogs.
# harness-expect: AC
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
    count = [0] * (d + 1)
    for now in range(t + 1):
        heard = set()
        for dog in barking[now]:
            count[dog] += 1
            heard |= listeners[dog]
        for dog in heard & asleep:
            barking[now + wait[dog]].append(dog)
        asleep -= heard
        asleep.update(barking[now])
    print(*count[1:], sep="\n")


main()
