// A hash modulo 2^64.
#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    string s, p;
    cin >> s >> p;
    unsigned long long base = 1000000000039, wanted = 0, hash = 0, top = 1;
    for (char c : p) wanted = wanted * base + c, top *= base;
    int count = 0;
    for (size_t i = 0; i < s.size(); i++) {
        hash = hash * base + s[i] - (i >= p.size() ? top * s[i - p.size()] : 0);
        count += i + 1 >= p.size() && hash == wanted;
    }
    cout << count << "\n";
}
