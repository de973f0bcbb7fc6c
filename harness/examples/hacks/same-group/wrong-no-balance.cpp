// Neither shortens paths nor minds sizes.
#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, q;
    cin >> n >> q;
    vector<int> up(n + 1);
    auto root = [&](int v) {
        while (up[v]) v = up[v];
        return v;
    };
    for (int kind, u, v; q-- && cin >> kind >> u >> v;) {
        u = root(u), v = root(v);
        if (kind == 2) cout << (u == v) << "\n";
        else if (u != v) up[u] = v;
    }
}
