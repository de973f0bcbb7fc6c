// Clears its whole array for each test.
#include <bits/stdc++.h>
using namespace std;
typedef long long ll;
int main() {
    ios::sync_with_stdio(false); cin.tie(nullptr);
    static int cnt[1000005];
    int t; cin >> t;
    while (t--) {
        memset(cnt, 0, sizeof cnt);
        int n, best = 0; cin >> n;
        for (int i = 0; i < n; i++) { int x; cin >> x; best = max(best, ++cnt[x]); }
        cout << n - best << "\n";
    }
}
