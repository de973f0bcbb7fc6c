#include <algorithm>
#include <cstdio>

int main() {
    int n, best = -2000000000, run = 0;
    scanf("%d", &n);
    for (int w; n--;) {
        scanf("%d", &w);
        run = std::max(run, 0) + w;
        best = std::max(best, run);
    }
    printf("%d\n", best);
}
