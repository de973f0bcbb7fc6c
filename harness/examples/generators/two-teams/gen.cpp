#include <cstdlib>
#include <iostream>
#include <random>
using namespace std;

mt19937 rng;
int rnd(int a, int b) { return a + rng() % (b - a + 1); }

int main(int, char *argv[]) {
    rng.seed(atoi(argv[1]));
    int n = rnd(5, 10), m = rnd(5, 12);
    cout << n << " " << m << "\n";
    for (int i = 0; i < m; i++) {
        int u = rnd(1, n), v = rnd(1, n);
        while (v == u) v = rnd(1, n);
        cout << u << " " << v << "\n";
    }
}
