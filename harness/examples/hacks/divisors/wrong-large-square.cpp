// Takes what is left after the small primes for one prime or two different ones.
#include <bits/stdc++.h>
using namespace std;

bool is_prime(long long x) {
    for (long long d = 2; d * d <= x; d++)
        if (x % d == 0) return false;
    return true;
}

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int t;
    cin >> t;
    for (long long x; t-- && cin >> x;) {
        long long count = 1;
        for (long long p = 2; p <= 10000; p++) {
            int times = 0;
            while (x % p == 0) x /= p, times++;
            count *= times + 1;
        }
        cout << count * (x == 1 ? 1 : is_prime(x) ? 2 : 4) << "\n";
    }
}
