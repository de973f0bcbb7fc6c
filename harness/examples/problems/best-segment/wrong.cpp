// Mistake: the running sum is not reset between tests.
// fewest-tokens: 5
#include <algorithm>
#include <climits>
#include <iostream>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int t;
    cin >> t;
    long long ending = 0;
    while (t--) {
        int n;
        cin >> n;
        long long best = LLONG_MIN;
        while (n--) {
            long long x;
            cin >> x;
            ending = max(ending, 0LL) + x;
            best = max(best, ending);
        }
        cout << best << '\n';
    }
}
