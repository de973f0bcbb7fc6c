// Mistake: multiset::erase with a value removes every copy of it.
// fewest-tokens: 8
#include <iostream>
#include <set>
#include <string>
using namespace std;

int main() {
    int q;
    cin >> q;
    multiset<int> bag;
    while (q--) {
        string op;
        cin >> op;
        if (op == "min") {
            cout << (bag.empty() ? -1 : *bag.begin()) << '\n';
            continue;
        }
        int x;
        cin >> x;
        if (op == "add") bag.insert(x);
        else bag.erase(x);
    }
}
