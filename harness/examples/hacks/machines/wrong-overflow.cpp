// A sum overflows inside a binary search.
#include <bits/stdc++.h>
using namespace std;
typedef long long ll;
int main() {
    ios::sync_with_stdio(false); cin.tie(nullptr);
    int n; ll p; cin >> n >> p;
    vector<ll> k(n);
    for (auto &x : k) cin >> x;
    ll lo = 0, hi = *max_element(k.begin(), k.end()) * p;
    while (lo < hi) {
        ll mid = (lo + hi) / 2, made = 0;
        for (ll x : k) made += mid / x;
        if (made >= p) hi = mid; else lo = mid + 1;
    }
    cout << lo << "\n";
}
