// Its own hash table, whose chains follow one remainder.
#include <bits/stdc++.h>
using namespace std;

const int BUCKETS = 19997;
list<int> table[BUCKETS];

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n;
    cin >> n;
    vector<int> a(n);
    for (int &x : a) cin >> x;
    int count = 0;
    for (int x : a) {
        auto &chain = table[x % BUCKETS];
        if (find(chain.begin(), chain.end(), x) == chain.end()) chain.push_back(x), count++;
    }
    cout << count << "\n";
}
