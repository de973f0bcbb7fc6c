// Mistake: after a mismatch the search starts over instead of falling back to a border.
// fewest-tokens: 2
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    string text, pattern;
    cin >> text >> pattern;
    string s = pattern + "#" + text;
    vector<size_t> border(s.size());
    int count = 0;
    for (size_t i = 1; i < s.size(); i++) {
        size_t k = border[i - 1];
        if (s[i] != s[k]) k = 0;
        border[i] = k + (s[i] == s[k]);
        count += border[i] == pattern.size();
    }
    cout << count << '\n';
}
