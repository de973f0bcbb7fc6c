// A search tree that is never balanced, with short cuts to both ends.
#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n;
    cin >> n;
    vector<int> a(n);
    for (int &x : a) cin >> x;
    vector<array<int, 2>> child(n, {-1, -1});
    int least = 0, most = 0;
    cout << 0;
    for (int i = 1; i < n; i++) {
        int v = a[i] > a[most] ? most : a[i] < a[least] ? least : 0, below = 0;
        for (;;) {
            bool right = a[i] > a[v];
            if (right) below = a[v];
            if (a[i] == a[v]) {
                for (int u = child[v][0]; u >= 0; u = child[u][1]) below = a[u];
                break;
            }
            if (child[v][right] < 0) {
                child[v][right] = i;
                break;
            }
            v = child[v][right];
        }
        if (a[i] > a[most]) most = i;
        if (a[i] < a[least]) least = i;
        cout << " " << below;
    }
    cout << "\n";
}
