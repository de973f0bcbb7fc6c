// Always takes the equal pair that lies furthest apart.
#include <bits/stdc++.h>
using namespace std;
int main() {
  int n, length = 0; string s; cin >> n >> s;
  for (int low = 0, high = n - 1; low <= high;) {
    int left = low, right = low;
    for (int i = low; i <= high; i++) {
      int j = s.rfind(s[i], high);
      if (j - i > right - left) left = i, right = j;
    }
    if (left == right) { length++; break; }
    length += 2, low = left + 1, high = right - 1;
  }
  cout << length << "\n";
}
