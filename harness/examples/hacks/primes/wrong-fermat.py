# Fermat's test, after dividing by the small primes.
SMALL = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37]
for _ in range(int(input())):
    x = int(input())
    print(int(x in SMALL or x > 1 and all(pow(a, x - 1, x) == 1 for a in SMALL)))
