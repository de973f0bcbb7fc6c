// Mistake: an update only raises the leaf's ancestors, so a lowered value lingers in them.
// fewest-tokens: 10
#include <algorithm>
#include <iostream>
using namespace std;

int n, q, tree[200005];

void update(int i, int x) {
    i += n;
    tree[i] = x;
    for (i /= 2; i > 0; i /= 2) tree[i] = max(tree[i], x);
}

int query(int l, int r) {
    int best = 0;
    for (l += n, r += n; l < r; l /= 2, r /= 2) {
        if (l & 1) best = max(best, tree[l++]);
        if (r & 1) best = max(best, tree[--r]);
    }
    return best;
}

int main() {
    cin >> n >> q;
    for (int i = 0, x; i < n; i++) {
        cin >> x;
        update(i, x);
    }
    while (q--) {
        int type, x, y;
        cin >> type >> x >> y;
        if (type == 1) update(x - 1, y);
        else cout << query(x - 1, y) << '\n';
    }
}
