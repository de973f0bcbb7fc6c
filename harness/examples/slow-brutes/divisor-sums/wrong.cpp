// Sums a block of divisors in 32 bits.
#include <bits/stdc++.h>
using namespace std;
int main() {
  const int MOD = 1e9 + 7;
  long long n, total = 0; cin >> n;
  for (long long low = 1, high; low <= n; low = high + 1) {
    high = n / (n / low);
    int doubled = (low + high) % MOD * ((high - low + 1) % MOD);
    total = (total + doubled / 2 * (n / low % MOD)) % MOD;
  }
  cout << total << "\n";
}
