// Compares from each place, unless one letter fills the pattern.
#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    string s, p;
    cin >> s >> p;
    int count = 0;
    bool is_one_letter = p.find_first_not_of(p[0]) == string::npos;
    for (size_t i = 0, run = 0; i < s.size(); i++) {
        run = s[i] == p[0] ? run + 1 : 0;
        if (is_one_letter) count += run >= p.size();
        else if (i + p.size() <= s.size()) count += mismatch(p.begin(), p.end(), s.begin() + i).first == p.end();
    }
    cout << count << "\n";
}
