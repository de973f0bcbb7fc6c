// Looks at most 64 places to the left.
#include <bits/stdc++.h>
using namespace std;
int main() {
  int n; cin >> n;
  vector<int> a(n), right(n);
  for (auto &x : a) cin >> x;
  long long total = 0;
  for (int i = n - 1; i >= 0; i--) {
    int left = i - 1;
    while (left >= 0 && i - left <= 64 && a[left] < a[i]) left--;
    for (right[i] = i + 1; right[i] < n && a[right[i]] <= a[i];) right[i] = right[right[i]];
    total += 1LL * a[i] * (i - left) * (right[i] - i);
  }
  cout << total << "\n";
}
