#include <cstdio>
#include <cstdlib>
using namespace std;

int main(int, char *argv[]) {
    srand(atoi(argv[1]));
    const int n = 6, m = 8;
    printf("%d %d\n", n, m);
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) putchar(rand() % 3 ? '.' : '#');
        putchar('\n');
    }
}
