// Mistake: the union-find never shortens its paths, so a chain joined from its far end is quadratic.
// harness-expect: AC TLE
#include <cstdio>
#include <utility>
using namespace std;

const int MAXN = 100000;
int parent[32 * MAXN], turned[MAXN];
bool differs[32 * MAXN];  // from the parent

// Bits are numbered by register, and from the most significant down.
int node(int reg, int bit) { return 32 * reg + 31 - bit; }

// Returns the root, and flips diff if x differs from it.
int find(int x, bool &diff) {
    for (; parent[x] != x; x = parent[x]) diff ^= differs[x];
    return x;
}

bool unite(int a, int b, bool diff) {
    int ra = find(a, diff), rb = find(b, diff);
    if (ra == rb) return !diff;
    if (ra > rb) swap(ra, rb);
    parent[rb] = ra;
    differs[rb] = diff;
    return true;
}

int main() {
    int n, e;
    scanf("%d %d", &n, &e);
    for (int i = 0; i < 32 * n; i++) parent[i] = i;
    while (e--) {
        int type, k, l;
        scanf("%d %d %d", &type, &k, &l);
        k--;
        if (type == 1) {
            turned[k] = (turned[k] + l) % 32;
            continue;
        }
        l--;
        unsigned result;
        scanf("%u", &result);
        for (int b = 0; b < 32; b++) {
            if (!unite(node(k, (b + turned[k]) % 32), node(l, (b + turned[l]) % 32), result >> b & 1)) {
                puts("-1");
                return 0;
            }
        }
    }
    for (int k = 0; k < n; k++) {
        unsigned value = 0;
        for (int b = 0; b < 32; b++) {
            bool one = false;
            find(node(k, b), one);
            if (one) value |= 1u << b;
        }
        printf("%u%c", value, k + 1 < n ? ' ' : '\n');
    }
}
