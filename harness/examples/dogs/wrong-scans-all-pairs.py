# Mistake: every second, every dog goes through the whole list of pairs: O(T D F).
# harness-expect: TLE
d = int(input())
wait = [0] + [int(input()) for _ in range(d)]
pairs = [tuple(map(int, input().split())) for _ in range(int(input()))]
t = int(input())

barks_at = [-1] * (d + 1)
barks_at[1] = 0
count = [0] * (d + 1)
for now in range(t + 1):
    for dog in range(1, d + 1):
        heard = [i for i, j in pairs if j == dog and barks_at[i] == now]
        if barks_at[dog] == now:
            count[dog] += 1
        elif barks_at[dog] < now and heard:
            barks_at[dog] = now + wait[dog]
print(*count[1:], sep="\n")
