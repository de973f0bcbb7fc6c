// Simulates second by second, going through all the pairs each time.
// harness-expect: AC
#include <stdio.h>

static int w[1001], barks_at[1001], count[1001], from[10000], to[10000];

int main(void) {
    int d, f, t;
    scanf("%d", &d);
    for (int i = 1; i <= d; i++) {
        scanf("%d", &w[i]);
        barks_at[i] = -1;
    }
    scanf("%d", &f);
    for (int e = 0; e < f; e++) scanf("%d %d", &from[e], &to[e]);
    scanf("%d", &t);

    barks_at[1] = 0;
    for (int now = 0; now <= t; now++) {
        for (int i = 1; i <= d; i++) count[i] += barks_at[i] == now;
        for (int e = 0; e < f; e++)
            if (barks_at[from[e]] == now && barks_at[to[e]] < now) barks_at[to[e]] = now + w[to[e]];
    }
    for (int i = 1; i <= d; i++) printf("%d\n", count[i]);
    return 0;
}
