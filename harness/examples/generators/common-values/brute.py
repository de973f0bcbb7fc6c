# How many different values are in all N lists. Each line is a length and then the list.
n = int(input())
lists = [list(map(int, input().split()))[1:] for _ in range(n)]
print(len(set.intersection(*map(set, lists))))
