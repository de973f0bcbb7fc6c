#include <cstdlib>
#include <iostream>
#include <random>
using namespace std;

mt19937 rng;
int rnd(int a, int b) { return a + rng() % (b - a + 1); }

int main(int, char *argv[]) {
    rng.seed(atoi(argv[1]));
    int n = rnd(5, 14);
    cout << n << '\n';
    for (int v = 2; v <= n; v++) {
        int parent = rnd(1, v - 1), w = rnd(1, 20);
        cout << parent << ' ' << v << ' ' << w << '\n';
    }
}
