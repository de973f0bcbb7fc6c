// Tiny procesor cases for the peers. The seed is the first argument, or the clock for tools that pass none.
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

int main(int argc, char **argv) {
  std::mt19937 random(argc > 1 ? atoi(argv[1]) : std::chrono::steady_clock::now().time_since_epoch().count());
  int n = 2 + random() % 5, e = 1 + random() % 10;
  std::vector<unsigned> value(n);
  for (auto &hidden : value) hidden = random();
  printf("%d %d\n", n, e);
  while (e--) {
    int k = random() % n, l = random() % n, m = random() % 32;
    if (random() % 4) {
      printf("2 %d %d\n%u\n", k + 1, l + 1, value[k] ^ value[l]);
    } else {
      printf("1 %d %d\n", k + 1, m);
      value[k] = value[k] >> m | value[k] << (32 - m) % 32;
    }
  }
}
