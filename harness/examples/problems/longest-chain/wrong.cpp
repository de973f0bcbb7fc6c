// Mistake: the last edge into a vertex overwrites its length instead of taking the maximum.
// fewest-tokens: 8
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, m;
    cin >> n >> m;
    vector<vector<int>> adj(n + 1);
    vector<int> indegree(n + 1), longest(n + 1), ready;
    while (m--) {
        int u, v;
        cin >> u >> v;
        adj[u].push_back(v);
        indegree[v]++;
    }
    for (int v = 1; v <= n; v++)
        if (indegree[v] == 0) ready.push_back(v);
    while (!ready.empty()) {
        int u = ready.back();
        ready.pop_back();
        for (int v : adj[u]) {
            longest[v] = longest[u] + 1;
            if (--indegree[v] == 0) ready.push_back(v);
        }
    }
    cout << *max_element(longest.begin(), longest.end()) << '\n';
}
