#include <bits/stdc++.h>
using namespace std;

int main() {
  int n;
  cin >> n;
  vector<long long> a(n);
  for (auto &x : a) cin >> x;
  long long best = 0, run = 0;
  for (auto x : a) run = max(run + x, x), best = max(best, run);
  cout << best << "\n";
}
