words = [input().strip() for _ in range(int(input()))]
print(max(k for k in range(len(words[0]) + 1) if all(w.startswith(words[0][:k]) for w in words)))
