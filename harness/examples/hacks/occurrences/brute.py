s, p = input(), input()
print(sum(s[at : at + len(p)] == p for at in range(len(s))))
