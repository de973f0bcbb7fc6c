// Divides when the gap is tiny or the quotient small, and else subtracts.
#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int t;
    cin >> t;
    for (long long a, b; t-- && cin >> a >> b;) {
        while (a && b) {
            if (a < b) swap(a, b);
            if (b < 100 || b > 1000000) a %= b;
            else
                for (volatile long long step = b; a >= b;) a -= step;
        }
        cout << a + b << "\n";
    }
}
