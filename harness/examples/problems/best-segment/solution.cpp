#include <algorithm>
#include <climits>
#include <iostream>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int t;
    cin >> t;
    while (t--) {
        int n;
        cin >> n;
        long long best = LLONG_MIN, ending = 0;
        while (n--) {
            long long x;
            cin >> x;
            ending = max(ending, 0LL) + x;
            best = max(best, ending);
        }
        cout << best << '\n';
    }
}
