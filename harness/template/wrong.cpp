// Mistake: the answer is printed as a 32-bit integer.
#include <algorithm>
#include <cstdio>

int main() {
  int n;
  if (scanf("%d", &n) != 1) return 1;
  long long best = -1e18, ending_here = 0;
  for (long long value; n-- && scanf("%lld", &value) == 1;) {
    ending_here = std::max(ending_here, 0LL) + value;
    best = std::max(best, ending_here);
  }
  printf("%d\n", (int)best);
}
