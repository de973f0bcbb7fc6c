// Merges sets by the height of a subtree, not by its size.
#include <bits/stdc++.h>
using namespace std;
typedef long long ll;
int main() {
    ios::sync_with_stdio(false); cin.tie(nullptr);
    int n; cin >> n;
    vector<int> c(n + 1), h(n + 1), ans(n + 1);
    vector<vector<int>> g(n + 1);
    for (int i = 1; i <= n; i++) cin >> c[i];
    for (int i = 2; i <= n; i++) { int p; cin >> p; g[p].push_back(i); }
    vector<set<int>> s(n + 1);
    for (int u = n; u; u--) {
        int heavy = 0;
        for (int v : g[u]) if (h[v] > h[heavy]) heavy = v;
        h[u] = h[heavy] + 1;
        if (heavy) s[u].swap(s[heavy]);
        for (int v : g[u]) {
            for (int x : s[v]) s[u].insert(x);
            s[v].clear();
        }
        s[u].insert(c[u]);
        ans[u] = s[u].size();
    }
    for (int i = 1; i <= n; i++) cout << ans[i] << " \n"[i == n];
}
