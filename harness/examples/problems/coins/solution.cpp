#include <cstdio>
#include <vector>
using namespace std;

int main() {
    int n;
    scanf("%d", &n);
    vector<double> chance(n + 1);  // by the number of heads
    chance[0] = 1;
    for (int i = 1; i <= n; i++) {
        double p;
        scanf("%lf", &p);
        for (int heads = i; heads > 0; heads--) chance[heads] = chance[heads] * (1 - p) + chance[heads - 1] * p;
        chance[0] *= 1 - p;
    }
    double total = 0;
    for (int heads = n / 2 + 1; heads <= n; heads++) total += chance[heads];
    printf("%.9f\n", total);
}
