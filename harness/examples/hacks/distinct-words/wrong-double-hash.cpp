// Two hashes, with fixed bases.
#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n;
    cin >> n;
    set<pair<long long, long long>> seen;
    for (string s; n-- && cin >> s;) {
        long long a = 0, b = 0;
        for (char c : s) a = (a * 353 + c) % 1000000021, b = (b * 419 + c) % 1000000033;
        seen.insert({a, b});
    }
    cout << seen.size() << "\n";
}
