# Mistake: compares only the first word with the last, without sorting them first.
# fewest-tokens: 4
import os
import sys

words = sys.stdin.read().split()[1:]
print(len(os.path.commonprefix([words[0], words[-1]])))
