#include <cstdlib>
#include <iostream>
#include <random>
#include <utility>
using namespace std;

mt19937 rng;
int rnd(int a, int b) { return a + rng() % (b - a + 1); }

int main(int, char *argv[]) {
    rng.seed(atoi(argv[1]));
    int n = rnd(5, 15), q = rnd(5, 20);
    cout << n << ' ' << q << '\n';
    for (int i = 1; i <= n; i++) cout << rnd(1, 100) << " \n"[i == n];
    while (q--) {
        if (rnd(0, 1)) {
            int i = rnd(1, n), x = rnd(1, 100);
            cout << "1 " << i << ' ' << x << '\n';
        } else {
            int l = rnd(1, n), r = rnd(1, n);
            if (l > r) swap(l, r);
            cout << "2 " << l << ' ' << r << '\n';
        }
    }
}
