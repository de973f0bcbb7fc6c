#include <cstdlib>
#include <iostream>
#include <random>
using namespace std;

mt19937 rng;
int rnd(int a, int b) { return a + rng() % (b - a + 1); }

int main(int, char *argv[]) {
    rng.seed(atoi(argv[1]));
    int n = rnd(3, 7), m = rnd(3, 7);
    cout << n << " " << m << endl;
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) cout << rnd(0, 9) << " ";
        cout << endl;
    }
}
