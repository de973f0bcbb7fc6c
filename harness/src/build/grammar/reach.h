#include <stdio.h>
static char harness_seen[(1 << 20) + 1];
static inline void harness_reach(unsigned harness_line) {
    if (harness_seen[harness_line]) return;
    harness_seen[harness_line] = 1;
    fprintf(stderr, "harness-reached %u\n", harness_line);
}
