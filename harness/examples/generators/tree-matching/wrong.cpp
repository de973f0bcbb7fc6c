// Mistake: takes the edges greedily, heaviest first.
// fewest-tokens: 10
#include <algorithm>
#include <array>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<array<int, 3>> edges(n - 1);
    for (auto &e : edges) cin >> e[1] >> e[2] >> e[0];
    sort(edges.rbegin(), edges.rend());
    vector<bool> used(n + 1);
    long long total = 0;
    for (auto &e : edges) {
        if (used[e[1]] || used[e[2]]) continue;
        used[e[1]] = used[e[2]] = true;
        total += e[0];
    }
    cout << total << '\n';
}
