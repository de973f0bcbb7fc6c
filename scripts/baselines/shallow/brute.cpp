#include <bits/stdc++.h>
using namespace std;

int main() {
  int n;
  cin >> n;
  vector<long long> a(n);
  for (auto &x : a) cin >> x;
  long long best = LLONG_MIN;
  for (int j = 1; j <= n; j++)
    for (int i = 0; i < j; i++) best = max(best, accumulate(a.begin() + i, a.begin() + j, 0LL));
  cout << best << "\n";
}
