#include <cstdlib>
#include <iostream>
#include <random>
using namespace std;

mt19937 rng;
int rnd(int a, int b) { return a + rng() % (b - a + 1); }

int main(int, char *argv[]) {
    rng.seed(atoi(argv[1]));
    int n = rnd(5, 25);
    cout << n << endl;
    for (int i = 0; i < n; i++) cout << (i ? " " : "") << rnd(1, 50);
    cout << endl;
    for (int i = 0; i < n - 1; i++) cout << rnd(1, 100) << endl;
}
