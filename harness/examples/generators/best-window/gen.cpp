#include <cstdio>
#include <cstdlib>
using namespace std;

int main(int, char *argv[]) {
    srand(atoi(argv[1]));
    int n = 5 + rand() % 26;
    int k = 1 + rand() % n;
    printf("%d %d\n", n, k);
    for (int i = 0; i < n; i++) printf("%d ", rand() % 101 - 50);
    puts("");
}
