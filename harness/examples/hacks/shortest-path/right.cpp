#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, m;
    cin >> n >> m;
    vector<vector<pair<int, int>>> out(n + 1);
    for (int u, v, w; m-- && cin >> u >> v >> w;) out[u].push_back({v, w});
    const long long INF = 1e18;
    vector<long long> best(n + 1, INF);
    priority_queue<pair<long long, int>> heap;
    heap.push({best[1] = 0, 1});
    while (!heap.empty()) {
        auto [d, u] = heap.top();
        heap.pop();
        if (-d > best[u]) continue;
        for (auto [v, w] : out[u])
            if (best[u] + w < best[v]) best[v] = best[u] + w, heap.push({-best[v], v});
    }
    cout << (best[n] == INF ? -1 : best[n]) << "\n";
}
