_, x = map(int, input().split())
coins, fewest = [1, *map(int, input().split())], [0]
for amount in range(1, x + 1):
    fewest.append(1 + min(fewest[amount - coin] for coin in coins if coin <= amount))
print(fewest[x])
