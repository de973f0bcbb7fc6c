# One hash modulo 2^61 - 1, with a fixed base.
BASE, MOD = 972663749, (1 << 61) - 1
s, p = input().encode(), input().encode()
wanted = value = count = 0
for c in p:
    wanted = (wanted * BASE + c) % MOD
top, m = pow(BASE, len(p), MOD), len(p)
for i, c in enumerate(s):
    value = (value * BASE + c - (top * s[i - m] if i >= m else 0)) % MOD
    count += value == wanted and i + 1 >= m
print(count)
