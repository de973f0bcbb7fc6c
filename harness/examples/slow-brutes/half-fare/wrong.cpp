// Halves the dearest road of the path that is cheapest at full fare.
#include <bits/stdc++.h>
using namespace std;
int main() {
  int n, m; cin >> n >> m;
  vector<vector<pair<int, int>>> roads(n + 1);
  for (int u, v, w; m--;) cin >> u >> v >> w, roads[u].push_back({v, w}), roads[v].push_back({u, w});
  vector<bool> done(n + 1);
  priority_queue<tuple<long long, int, int>> next;
  for (next.push({0, 0, 1});;) {
    auto [cost, dearest, at] = next.top();
    next.pop();
    if (at == n) return !(cout << -cost - dearest + dearest / 2 << "\n");
    if (done[at]) continue;
    done[at] = true;
    for (auto [to, w] : roads[at]) next.push({cost - w, max(dearest, w), to});
  }
}
