// Counts on assignments to keep the intervals few.
#include <bits/stdc++.h>
using namespace std;
typedef long long ll;
int main() {
    ios::sync_with_stdio(false); cin.tie(nullptr);
    int n, q; cin >> n >> q;
    map<int, ll> seg;
    for (int i = 1; i <= n; i++) {
        ll x; cin >> x;
        if (seg.empty() || seg.rbegin()->second != x) seg[i] = x;
    }
    seg[n + 1] = -1;
    auto split = [&](int p) { return seg.emplace(p, prev(seg.upper_bound(p))->second).first; };
    while (q--) {
        int t, l, r; cin >> t >> l >> r;
        if (t == 1) {
            auto b = split(r + 1), a = split(l);
            cin >> a->second;
            seg.erase(next(a), b);
        } else {
            ll sum = 0;
            for (auto it = prev(seg.upper_bound(l)); it->first <= r; ++it)
                sum += it->second * (min(r + 1, next(it)->first) - max(l, it->first));
            cout << sum << "\n";
        }
    }
}
