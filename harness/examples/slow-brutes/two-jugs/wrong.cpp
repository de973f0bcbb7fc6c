// Gives up after 1000 steps.
#include <bits/stdc++.h>
using namespace std;
int steps(int a, int b, int c) {
  int x = 0, y = 0, count = 0;
  for (; x != c && y != c; count++) {
    if (count > 1000) return INT_MAX;
    int poured = min(x, b - y);
    if (!x) x = a;
    else if (y == b) y = 0;
    else x -= poured, y += poured;
  }
  return count;
}
int main() {
  int a, b, c; cin >> a >> b >> c;
  int best = min(steps(a, b, c), steps(b, a, c));
  cout << (best == INT_MAX ? -1 : best) << "\n";
}
