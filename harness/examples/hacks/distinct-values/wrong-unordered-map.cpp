// Keys can collide in one bucket.
#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n;
    cin >> n;
    vector<int> a(n);
    for (int &x : a) cin >> x;
    unordered_map<int, int> seen;
    for (int x : a) seen[x]++;
    cout << seen.size() << "\n";
}
