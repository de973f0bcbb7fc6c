// Looks through the whole stack when the last copy of its least value goes.
#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int q, least = 0, copies = 0;
    cin >> q;
    vector<int> stack;
    auto meet = [&](int x) {
        if (copies == 0 || x < least) least = x, copies = 0;
        copies += x == least;
    };
    for (int kind, x; q-- && cin >> kind;) {
        if (kind == 1) {
            cin >> x;
            stack.push_back(x), meet(x);
        } else if (!stack.empty()) {
            copies -= stack.back() == least;
            stack.pop_back();
            if (copies == 0)
                for (int y : stack) meet(y);
        }
        cout << (copies ? least : 0) << "\n";
    }
}
