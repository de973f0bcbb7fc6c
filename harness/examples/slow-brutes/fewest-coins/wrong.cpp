// Tries at most two fewer of each coin than the greedy way takes.
#include <bits/stdc++.h>
using namespace std;
vector<long long> coins;
long long fewest(size_t i, long long x) {
  if (i == coins.size()) return x;
  long long best = x;
  for (long long k = x / coins[i]; k >= max(0LL, x / coins[i] - 2); k--) best = min(best, k + fewest(i + 1, x - k * coins[i]));
  return best;
}
int main() {
  int n, x; cin >> n >> x;
  coins.resize(n);
  for (auto &c : coins) cin >> c;
  sort(coins.rbegin(), coins.rend());
  cout << fewest(0, x) << "\n";
}
