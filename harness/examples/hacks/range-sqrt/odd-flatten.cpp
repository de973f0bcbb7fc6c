// Counts on square roots to make a range equal, which adding undoes.
#include <bits/stdc++.h>
using namespace std;
typedef long long ll;
const int N = 400005;
ll mn[N], mx[N], sm[N], lz[N];
void add(int o, int len, ll x) { mn[o] += x; mx[o] += x; lz[o] += x; sm[o] += x * len; }
void pull(int o) {
    mn[o] = min(mn[2 * o], mn[2 * o + 1]);
    mx[o] = max(mx[2 * o], mx[2 * o + 1]);
    sm[o] = sm[2 * o] + sm[2 * o + 1];
}
void build(int o, int l, int r) {
    if (l == r) { cin >> sm[o]; mn[o] = mx[o] = sm[o]; return; }
    int m = (l + r) / 2;
    build(2 * o, l, m); build(2 * o + 1, m + 1, r); pull(o);
}
ll go(int o, int l, int r, int t, int a, int b, ll x) {
    if (b < l || r < a) return 0;
    if (a <= l && r <= b) {
        if (t == 3) return sm[o];
        if (t == 1) { add(o, r - l + 1, x); return 0; }
        if (mn[o] == mx[o]) { add(o, r - l + 1, (ll)sqrt(mn[o]) - mn[o]); return 0; }
    }
    int m = (l + r) / 2;
    add(2 * o, m - l + 1, lz[o]); add(2 * o + 1, r - m, lz[o]); lz[o] = 0;
    ll res = go(2 * o, l, m, t, a, b, x) + go(2 * o + 1, m + 1, r, t, a, b, x);
    pull(o);
    return res;
}
int main() {
    ios::sync_with_stdio(false); cin.tie(nullptr);
    int n, q; cin >> n >> q;
    build(1, 1, n);
    while (q--) {
        int t, l, r; ll x = 0; cin >> t >> l >> r;
        if (t == 1) cin >> x;
        ll res = go(1, 1, n, t, l, r, x);
        if (t == 3) cout << res << "\n";
    }
}
