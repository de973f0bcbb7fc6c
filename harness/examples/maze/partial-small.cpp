// Subtask 2 only: walks step by step until every room has been seen, then records one period. O(N^2).
// harness-expect: TLE AC TLE TLE
#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

int main() {
    int n, q;
    scanf("%d %d", &n, &q);
    vector<vector<int>> doors(n + 1);
    for (int u = 1; u <= n; u++) {
        int deg;
        scanf("%d", &deg);
        doors[u].resize(deg);
        for (int &v : doors[u]) scanf("%d", &v);
    }
    vector<pair<long long, int>> queries(q);
    for (int i = 0; i < q; i++) {
        scanf("%lld", &queries[i].first);
        queries[i].second = i;
    }
    sort(queries.begin(), queries.end());

    vector<int> laser(n + 1), ans(q);
    int room = 1;
    auto step = [&] {
        laser[room] = (laser[room] + 1) % doors[room].size();
        room = doors[room][laser[room]];
    };
    vector<char> seen(n + 1);
    seen[1] = 1;
    int unseen = n - 1, at = 0, period = 2 * (n - 1);
    long long steps = 0;
    // One more period after the last new room finishes the tour that found it.
    for (int extra = period; at < q && extra > 0;) {
        step();
        steps++;
        if (!seen[room]) seen[room] = 1, unseen--;
        if (unseen == 0) extra--;
        while (at < q && queries[at].first == steps) ans[queries[at++].second] = room;
    }
    vector<int> cycle(period);
    for (int &r : cycle) {
        r = room;
        step();
    }
    for (; at < q; at++) ans[queries[at].second] = cycle[(queries[at].first - steps) % period];
    for (int r : ans) printf("%d\n", r);
}
