#include <algorithm>
#include <climits>
#include <cmath>
#include <iostream>
#include <set>
#include <vector>
using namespace std;

typedef long long ll;

ll square(ll x) { return x * x; }

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n;
    cin >> n;
    vector<pair<ll, ll>> points(n);
    for (auto &p : points) cin >> p.first >> p.second;
    sort(points.begin(), points.end());

    ll best = LLONG_MAX;
    set<pair<ll, ll>> strip;  // (y, x) of the points close enough in x
    int left = 0;
    for (auto p : points) {
        ll x = p.first, y = p.second, reach = (ll)sqrt((double)best) + 1;
        for (; x - points[left].first > reach; left++) strip.erase({points[left].second, points[left].first});
        for (auto it = strip.lower_bound({y - reach, LLONG_MIN}); it != strip.end() && it->first <= y + reach; ++it)
            best = min(best, square(x - it->second) + square(y - it->first));
        strip.insert({y, x});
    }
    cout << best << '\n';
}
