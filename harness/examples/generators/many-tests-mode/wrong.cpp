// Mistake: between tests the counters are cleared up to N, not up to the largest value.
// fewest-tokens: 5
#include <algorithm>
#include <iostream>
using namespace std;

int cnt[100005];

int main() {
    int t;
    cin >> t;
    while (t--) {
        int n, best = 0;
        cin >> n;
        fill(cnt, cnt + n + 1, 0);
        for (int i = 0; i < n; i++) {
            int x;
            cin >> x;
            best = max(best, ++cnt[x]);
        }
        cout << best << '\n';
    }
}
