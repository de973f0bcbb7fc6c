// Takes the modulus off only above it.
#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n;
    cin >> n;
    vector<int> a(n);
    for (int &x : a) cin >> x;
    const int MOD = 999999937;
    int sum = 0;
    for (int x : a)
        if ((sum += x) > MOD) sum -= MOD;
    cout << sum << "\n";
}
