#include <iostream>
#include <string>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n;
    string prefix, word;
    cin >> n >> prefix;
    while (--n) {
        cin >> word;
        size_t k = 0;
        while (k < prefix.size() && k < word.size() && prefix[k] == word[k]) k++;
        prefix.resize(k);
    }
    cout << prefix.size() << '\n';
}
