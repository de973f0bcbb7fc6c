#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <numeric>
#include <random>
#include <vector>
using namespace std;

mt19937 rng;
int rnd(int a, int b) { return a + rng() % (b - a + 1); }

int main(int, char *argv[]) {
    rng.seed(atoi(argv[1]));
    int n = rnd(5, 15);
    vector<int> p(n);
    iota(p.begin(), p.end(), 1);
    shuffle(p.begin(), p.end(), rng);
    cout << n << '\n';
    for (int x : p) cout << x << ' ';
    cout << '\n';
}
