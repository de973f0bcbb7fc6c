// Drops the last block when it is full.
#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n;
    cin >> n;
    vector<int> a(n);
    for (int &x : a) cin >> x;
    const int BLOCK = 4441;
    long long sum = 0;
    for (int i = 0; i < (n - 1) / BLOCK * BLOCK; i++) sum += a[i];
    for (int i = n - n % BLOCK; i < n; i++) sum += a[i];
    cout << sum % 999999937 << "\n";
}
