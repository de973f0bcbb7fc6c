// Relaxes by a queue.
#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, m;
    cin >> n >> m;
    vector<vector<pair<int, int>>> out(n + 1);
    for (int u, v, w; m-- && cin >> u >> v >> w;) out[u].push_back({v, w});
    vector<long long> best(n + 1, LLONG_MAX);
    vector<bool> queued(n + 1);
    queue<int> todo;
    best[1] = 0, todo.push(1);
    for (; !todo.empty(); todo.pop()) {
        int u = todo.front();
        queued[u] = false;
        for (auto [v, w] : out[u])
            if (best[u] + w < best[v]) {
                best[v] = best[u] + w;
                if (!queued[v]) queued[v] = true, todo.push(v);
            }
    }
    cout << (best[n] == LLONG_MAX ? -1 : best[n]) << "\n";
}
