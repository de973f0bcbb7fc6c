// Mistake: an update changes the Fenwick tree but not the array, so the next one there uses a stale value.
// fewest-tokens: 12
#include <iostream>
using namespace std;

int n, q;
long long a[200005], fen[200005];

void add(int i, long long x) {
    for (; i <= n; i += i & -i) fen[i] += x;
}

long long prefix(int i) {
    long long sum = 0;
    for (; i > 0; i -= i & -i) sum += fen[i];
    return sum;
}

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    cin >> n >> q;
    for (int i = 1; i <= n; i++) {
        cin >> a[i];
        add(i, a[i]);
    }
    while (q--) {
        int type, i, x;
        cin >> type >> i >> x;
        if (type == 1) {
            cout << prefix(x) - prefix(i - 1) << '\n';
        } else {
            add(i, x - a[i]);
        }
    }
}
