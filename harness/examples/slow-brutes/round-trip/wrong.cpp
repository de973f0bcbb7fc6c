// Reverses stretches of the tour while that helps.
#include <bits/stdc++.h>
using namespace std;
int main() {
  int n; cin >> n;
  vector<pair<int, int>> p(n);
  for (auto &[x, y] : p) cin >> x >> y;
  auto d = [&](int i, int j) { return abs(p[i % n].first - p[j % n].first) + abs(p[i % n].second - p[j % n].second); };
  for (bool better = true; better;) {
    better = false;
    for (int i = 0; i < n; i++)
      for (int j = i + 2; j < n; j++)
        if (d(i, j) + d(i + 1, j + 1) < d(i, i + 1) + d(j, j + 1)) reverse(p.begin() + i + 1, p.begin() + j + 1), better = true;
  }
  long long total = 0;
  for (int i = 0; i < n; i++) total += d(i, i + 1);
  cout << total << "\n";
}
