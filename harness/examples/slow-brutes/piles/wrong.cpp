// Keeps the sum of one test for the next.
#include <bits/stdc++.h>
using namespace std;
int main() {
  int t, n, pile, sum = 0; cin >> t;
  while (t--) {
    for (cin >> n; n--; sum ^= pile % 4) cin >> pile;
    puts(sum ? "first" : "second");
  }
}
