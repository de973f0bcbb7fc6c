// Mistake: the answers are printed in order of K, not in the order asked.
// harness-expect: WA WA AC WA
// fewest-tokens: 8
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;
typedef long long ll;

const int MAXN = 800005;
int n, q, len;
vector<int> adj[MAXN], joins[MAXN];  // joins[t]: the steps first taken in tour t
int euler[2 * MAXN], fen[2 * MAXN], lastTour;

void addStep(int room, int tour) {
    euler[++len] = room;
    joins[tour].push_back(len);
    lastTour = max(lastTour, tour);
}

void dfs(int u, int parent, int tour) {
    int deg = adj[u].size();
    int p = find(adj[u].begin(), adj[u].end(), parent) - adj[u].begin();
    for (int i = p + 1; i < deg; i++) {
        addStep(adj[u][i], tour + 1);
        dfs(adj[u][i], u, tour + 1);
        addStep(u, tour + 1);
    }
    for (int i = 0; i < p; i++) {
        addStep(adj[u][i], tour);
        dfs(adj[u][i], u, tour);
        addStep(u, tour);
    }
}

void insert(int pos) {
    for (; pos <= len; pos += pos & -pos) fen[pos]++;
}

int kth(int k) {
    int pos = 0;
    for (int b = 20; b >= 0; b--) {
        int next = pos + (1 << b);
        if (next < len && fen[next] < k) {
            k -= fen[next];
            pos = next;
        }
    }
    return pos + 1;
}

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    cin >> n >> q;
    for (int u = 1; u <= n; u++) {
        int deg;
        cin >> deg;
        adj[u].resize(deg);
        for (int &v : adj[u]) cin >> v;
        rotate(adj[u].begin(), adj[u].begin() + 1, adj[u].end());
    }
    euler[0] = 1;
    dfs(1, 0, 0);

    vector<pair<ll, int>> queries(q);
    for (int i = 0; i < q; i++) {
        cin >> queries[i].first;
        queries[i].second = i;
    }
    sort(queries.begin(), queries.end());

    vector<int> ans(q);
    ll done = 0;
    int active = 0, at = 0;
    for (int t = 0; t <= lastTour; t++) {
        for (int pos : joins[t]) insert(pos);
        active += joins[t].size();
        for (; at < q && queries[at].first <= done + active; at++)
            ans[at] = euler[kth(queries[at].first - done)];
        done += active;
    }
    for (; at < q; at++) ans[at] = euler[(queries[at].first - done) % len];
    for (int room : ans) cout << room << '\n';
}
