// Miller-Rabin with the bases that do for 32 bits.
#include <bits/stdc++.h>
using namespace std;

bool is_prime(long long n) {
    if (n < 2) return false;
    for (long long a : {2, 7, 61}) {
        if (n % a == 0) return n == a;
        int twos = __builtin_ctzll(n - 1);
        __int128 x = 1, b = a;
        for (long long e = (n - 1) >> twos; e; e >>= 1, b = b * b % n)
            if (e & 1) x = x * b % n;
        bool passes = x == 1;
        for (int i = 0; i < twos; i++, x = x * x % n) passes |= x == n - 1;
        if (!passes) return false;
    }
    return true;
}

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int t;
    cin >> t;
    for (long long x; t-- && cin >> x;) cout << is_prime(x) << "\n";
}
