#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    string s, p;
    cin >> s >> p;
    s = p + "#" + s;
    vector<int> border(s.size());
    for (size_t i = 1, k = 0; i < s.size(); border[i++] = k) {
        while (k && s[i] != s[k]) k = border[k - 1];
        k += s[i] == s[k];
    }
    cout << count(border.begin(), border.end(), p.size()) << "\n";
}
