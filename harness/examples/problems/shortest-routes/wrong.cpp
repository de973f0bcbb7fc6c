// Mistake: a vertex's distance is fixed when it is first pushed, not when it is popped.
// fewest-tokens: 11
#include <iostream>
#include <queue>
#include <vector>
using namespace std;

const long long INF = 1e18;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, m;
    cin >> n >> m;
    vector<vector<pair<int, int>>> adj(n + 1);
    while (m--) {
        int u, v, w;
        cin >> u >> v >> w;
        adj[u].push_back({v, w});
        adj[v].push_back({u, w});
    }
    vector<long long> dist(n + 1, INF);
    priority_queue<pair<long long, int>> heap;
    dist[1] = 0;
    heap.push({0, 1});
    while (!heap.empty()) {
        long long d = -heap.top().first;
        int u = heap.top().second;
        heap.pop();
        if (d > dist[u]) continue;
        for (auto edge : adj[u]) {
            int v = edge.first;
            if (dist[v] == INF) {
                dist[v] = d + edge.second;
                heap.push({-dist[v], v});
            }
        }
    }
    for (int v = 1; v <= n; v++) cout << dist[v] << (v < n ? ' ' : '\n');
}
