#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

const int MOD = 1000000007;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n;
    cin >> n;
    vector<int> p(n + 1), seen(n + 1), power(n + 1, 1);
    for (int i = 1; i <= n; i++) cin >> p[i];
    for (int i = 1; i <= n; i++) {
        int length = 0;
        for (int j = i; !seen[j]; j = p[j]) seen[j] = 1, length++;
        for (int prime = 2; length > 1; prime++) {
            int part = 1;
            while (length % prime == 0) length /= prime, part *= prime;
            power[prime] = max(power[prime], part);
        }
    }
    long long order = 1;
    for (int part : power) order = order * part % MOD;
    cout << order << '\n';
}
