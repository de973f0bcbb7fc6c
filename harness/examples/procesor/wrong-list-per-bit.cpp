// Mistake: an adjacency list for each of the 32 N bits takes several times the memory allowed.
// harness-expect: AC MLE|TLE|RE
#include <cstdio>
#include <vector>
using namespace std;

int main() {
    int n, e;
    scanf("%d %d", &n, &e);
    vector<int> turned(n);
    vector<vector<pair<int, int>>> adj(32 * n);
    while (e--) {
        int type, k, l;
        scanf("%d %d %d", &type, &k, &l);
        k--;
        if (type == 1) {
            turned[k] = (turned[k] + l) % 32;
            continue;
        }
        l--;
        unsigned result;
        scanf("%u", &result);
        for (int b = 0; b < 32; b++) {
            int u = 32 * k + (b + turned[k]) % 32, v = 32 * l + (b + turned[l]) % 32;
            adj[u].push_back({v, result >> b & 1});
            adj[v].push_back({u, result >> b & 1});
        }
    }

    vector<signed char> bit(32 * n, -1);
    vector<unsigned> value(n);
    vector<int> todo;
    for (int k = 0; k < n; k++) {
        for (int b = 31; b >= 0; b--) {
            if (bit[32 * k + b] < 0) {
                bit[32 * k + b] = 0;
                todo.push_back(32 * k + b);
            }
            while (!todo.empty()) {
                int u = todo.back();
                todo.pop_back();
                for (auto edge : adj[u]) {
                    int v = edge.first, want = bit[u] ^ edge.second;
                    if (bit[v] < 0) {
                        bit[v] = want;
                        todo.push_back(v);
                    } else if (bit[v] != want) {
                        puts("-1");
                        return 0;
                    }
                }
            }
            value[k] |= (unsigned)bit[32 * k + b] << b;
        }
    }
    for (int k = 0; k < n; k++) printf("%u%c", value[k], k + 1 < n ? ' ' : '\n');
}
