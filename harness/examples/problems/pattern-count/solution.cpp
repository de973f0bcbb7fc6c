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
        while (k > 0 && s[i] != s[k]) k = border[k - 1];
        border[i] = k + (s[i] == s[k]);
        count += border[i] == pattern.size();
    }
    cout << count << '\n';
}
