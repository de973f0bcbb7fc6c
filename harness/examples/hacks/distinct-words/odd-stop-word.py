# Stops reading at a word that an older task had at the end.
seen = set()
for _ in range(int(input())):
    word = input()
    if word == "finish":
        break
    seen.add(word)
print(len(seen))
