input()
print(sum(map(int, input().split())) % 999_999_937)
