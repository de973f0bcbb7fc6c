// Mistake: the ring of coming seconds has 1000 slots, so a wait of 1000 lands in the current one.
// harness-expect: WA
// fewest-tokens: 7
#include <cstdio>
#include <vector>
using namespace std;

const int RING = 1000;
vector<int> ring[RING];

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
    ring[0].push_back(1);
    for (int now = 0; now <= t; now++) {
        vector<int> &slot = ring[now % RING];
        while (!slot.empty()) {
            int i = slot.back();
            slot.pop_back();
            count[i]++;
            for (int j : adj[i]) {
                if (barksAt[j] >= now) continue;
                barksAt[j] = now + w[j];
                ring[barksAt[j] % RING].push_back(j);
            }
        }
    }
    for (int i = 1; i <= d; i++) printf("%d\n", count[i]);
}
