// Prints the sum of a list, in a type that is too narrow for it.
#include <cstdio>

int main() {
  int n, total = 0;
  scanf("%d", &n);
  for (int i = 0; i < n; i++) {
    int value;
    scanf("%d", &value);
    total += value;
  }
  printf("%d\n", total);
}
