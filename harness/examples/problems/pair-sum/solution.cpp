#include <iostream>
#include <map>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, x;
    cin >> n >> x;
    map<int, int> position;
    for (int i = 1; i <= n; i++) {
        int a;
        cin >> a;
        auto other = position.find(x - a);
        if (other != position.end()) {
            cout << other->second << ' ' << i << '\n';
            return 0;
        }
        position[a] = i;
    }
    cout << "-1\n";
}
