// Mistake: coming barks are kept in a map keyed by time, which holds one dog for each second.
// harness-expect: WA
// fewest-tokens: 10
#include <cstdio>
#include <map>
#include <vector>
using namespace std;

int main() {
    int d, f, t;
    scanf("%d", &d);
    vector<int> w(d + 1);
    for (int i = 1; i <= d; i++) scanf("%d", &w[i]);
    scanf("%d", &f);
    vector<vector<int>> adj(d + 1);
    for (int e = 0; e < f; e++) {
        int i, j;
        scanf("%d %d", &i, &j);
        adj[i].push_back(j);
    }
    scanf("%d", &t);

    vector<int> barksAt(d + 1, -5), count(d + 1);
    barksAt[1] = 0;
    map<int, int> events = {{0, 1}};
    while (!events.empty() && events.begin()->first <= t) {
        int now = events.begin()->first, i = events.begin()->second;
        events.erase(events.begin());
        count[i]++;
        for (int j : adj[i]) {
            if (barksAt[j] >= now) continue;
            barksAt[j] = now + w[j];
            events[barksAt[j]] = j;
        }
    }
    for (int i = 1; i <= d; i++) printf("%d\n", count[i]);
}
