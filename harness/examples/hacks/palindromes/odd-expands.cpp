// Expands round the middle of each run, which is slow only where three letters make many long palindromes.
#include <bits/stdc++.h>
using namespace std;

int main() {
    string s;
    cin >> s;
    int n = s.size(), best = 0;
    if (set<char>(s.begin(), s.end()).size() < 3) n = 0;
    for (int start = 0, end = 0; start < n; start = ++end) {
        while (end + 1 < n && s[end + 1] == s[start]) end++;
        int l = start, r = end;
        bitset<128> seen;
        for (seen[s[l]] = true; l > 0 && r + 1 < n && s[l - 1] == s[r + 1]; l--, r++) seen[s[l - 1]] = true;
        if (seen.count() > 2) best = max(best, r - l + 1);
    }
    cout << best << "\n";
}
