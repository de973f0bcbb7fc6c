#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

vector<pair<int, int>> adj[200005];
long long dist[200005];

// Fills dist, and returns the vertex farthest from start.
int farthest(int start, int n) {
    fill(dist + 1, dist + n + 1, -1);
    dist[start] = 0;
    vector<int> order = {start};
    for (int i = 0; i < n; i++) {
        int u = order[i];
        for (auto edge : adj[u]) {
            if (dist[edge.first] >= 0) continue;
            dist[edge.first] = dist[u] + edge.second;
            order.push_back(edge.first);
        }
    }
    return max_element(dist + 1, dist + n + 1) - dist;
}

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n;
    cin >> n;
    for (int i = 1; i < n; i++) {
        int u, v, w;
        cin >> u >> v >> w;
        adj[u].push_back({v, w});
        adj[v].push_back({u, w});
    }
    int end = farthest(farthest(1, n), n);
    cout << dist[end] << '\n';
}
