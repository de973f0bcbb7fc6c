// Subtask 1 only: on a path, each tour runs out to the next room whose laser sends it back, and returns.
// harness-expect: AC WA WA WA
// fewest-tokens: 10
#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

int main() {
    int n, q;
    scanf("%d %d", &n, &q);
    vector<long long> start = {0};  // steps walked before each tour
    for (int room = 1; room <= n; room++) {
        int deg;
        scanf("%d", &deg);
        vector<int> doors(deg);
        for (int &v : doors) scanf("%d", &v);
        if (room == n || (room > 1 && doors[0] == room + 1)) start.push_back(start.back() + 2 * (room - 1));
    }
    while (q--) {
        long long k;
        scanf("%lld", &k);
        size_t t = upper_bound(start.begin(), start.end(), k) - start.begin();
        long long length = t == start.size() ? 2 * (n - 1) : start[t] - start[t - 1];
        long long step = (k - start[t - 1]) % length;
        printf("%lld\n", 1 + min(step, length - step));
    }
}
