// Starts from the greedy split, and moves or swaps weights while that helps.
#include <bits/stdc++.h>
using namespace std;
int main() {
  int n; cin >> n;
  vector<long long> a(n);
  for (auto &x : a) cin >> x;
  sort(a.rbegin(), a.rend());
  long long gap = 0;
  for (auto &x : a) gap += x = gap > 0 ? -x : x;
  a.push_back(0);
  for (bool better = true; better;) {
    better = false;
    for (int i = 0; i < n; i++)
      for (int j = i + 1; j <= n; j++)
        if (llabs(gap - 2 * (a[i] + a[j])) < llabs(gap)) gap -= 2 * (a[i] + a[j]), a[i] *= -1, a[j] *= -1, better = true;
  }
  cout << llabs(gap) << "\n";
}
