// Marks a cell when it leaves the queue.
#include <bits/stdc++.h>
using namespace std;
typedef long long ll;
int main() {
    ios::sync_with_stdio(false); cin.tie(nullptr);
    int n, m; cin >> n >> m;
    vector<string> s(n);
    for (auto &r : s) cin >> r;
    int dx[] = {0, 1, 0, -1}, dy[] = {1, 0, -1, 0};
    queue<array<int, 3>> q;
    if (s[0][0] == '.') q.push({0, 0, 0});
    while (!q.empty()) {
        auto [x, y, d] = q.front(); q.pop();
        if (x == n - 1 && y == m - 1) { cout << d << "\n"; return 0; }
        s[x][y] = '#';
        for (int k = 0; k < 4; k++) {
            int a = x + dx[k], b = y + dy[k];
            if (a >= 0 && b >= 0 && a < n && b < m && s[a][b] == '.') q.push({a, b, d + 1});
        }
    }
    cout << "-1\n";
}
