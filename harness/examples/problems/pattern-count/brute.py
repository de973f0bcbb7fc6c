text = input().strip()
pattern = input().strip()
print(sum(text.startswith(pattern, i) for i in range(len(text))))
