s = input()
parts = (s[i:j] for j in range(len(s) + 1) for i in range(j))
print(max((len(part) for part in parts if part == part[::-1] and len(set(part)) > 2), default=0))
