// A polynomial hash that wraps round.
#include <bits/stdc++.h>
using namespace std;
typedef long long ll;
int main() {
    ios::sync_with_stdio(false); cin.tie(nullptr);
    int n, q; string s; cin >> n >> q >> s;
    vector<unsigned long long> h(n + 1), p(n + 1, 1);
    for (int i = 0; i < n; i++) h[i + 1] = h[i] * 131 + s[i], p[i + 1] = p[i] * 131;
    auto get = [&](int l, int k) { return h[l + k - 1] - h[l - 1] * p[k]; };
    while (q--) {
        int k, a, b; cin >> k >> a >> b;
        cout << (get(a, k) == get(b, k) ? "YES\n" : "NO\n");
    }
}
