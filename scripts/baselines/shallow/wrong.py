input()
best = run = 0
for x in map(int, input().split()):
    run = max(run + x, x)
    best = max(best, run)
print(best)
