#include <cstdio>
#include <cstdlib>
using namespace std;

int main(int, char *argv[]) {
    srand(atoi(argv[1]));
    int n = 10;
    printf("%d\n", n);
    for (int i = 0; i < n; i++) printf("%d ", rand() % 20 + 1);
    printf("\n");
}
