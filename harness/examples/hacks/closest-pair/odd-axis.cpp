// A pruned sweep along the axis that has more different values.
#include <bits/stdc++.h>
using namespace std;
typedef long long ll;
int main() {
    ios::sync_with_stdio(false); cin.tie(nullptr);
    int n; cin >> n;
    vector<pair<ll, ll>> p(n);
    set<ll> xs, ys;
    for (auto &[x, y] : p) { cin >> x >> y; xs.insert(x); ys.insert(y); }
    // sweep along the axis with more distinct values
    if (xs.size() < ys.size()) for (auto &[x, y] : p) swap(x, y);
    sort(p.begin(), p.end());
    ll best = LLONG_MAX;
    for (int i = 0; i < n; i++)
        for (int j = i + 1; j < n; j++) {
            ll dx = p[j].first - p[i].first, dy = p[j].second - p[i].second;
            if (dx * dx >= best) break;
            best = min(best, dx * dx + dy * dy);
        }
    cout << best << "\n";
}
