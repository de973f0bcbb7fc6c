// Subtask 3 only: finds the tour of the one query, then scans the Euler tour for its step.
// harness-expect: WA WA AC WA
// fewest-tokens: 8
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;
typedef long long ll;

const int MAXN = 800005;
int n, q, len;
vector<int> adj[MAXN];
int joins[MAXN];  // how many steps are first taken in each tour
int euler[2 * MAXN], firstTour[2 * MAXN], lastTour;

void addStep(int room, int tour) {
    euler[++len] = room;
    firstTour[len] = tour;
    joins[tour]++;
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

    ll k;
    cin >> k;
    int tour = 0, active = joins[0];
    while (tour < lastTour && k > active) {
        k -= active;
        active += joins[++tour];
    }
    k %= active;
    int pos = 0;
    while (k > 0) k -= firstTour[++pos] <= tour;
    cout << euler[pos] << '\n';
}
