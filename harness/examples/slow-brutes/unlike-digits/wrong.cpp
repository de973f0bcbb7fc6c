// Goes on counting after the bound's own digits have repeated.
#include <bits/stdc++.h>
using namespace std;
long long below(long long limit) {
  string s = to_string(limit);
  long long count = limit > 0, ways = 1;
  for (size_t i = 1; i < s.size(); i++) count += ways *= 9;
  for (size_t i = 0; i < s.size(); i++, ways /= 9)
    for (char c = i ? '0' : '1'; c < s[i]; c++)
      if (!i || c != s[i - 1]) count += ways;
  return count;
}
int main() {
  long long a, b; cin >> a >> b;
  cout << below(b + 1) - below(a) << "\n";
}
