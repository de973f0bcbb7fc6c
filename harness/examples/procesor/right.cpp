// A union-find with parities over all the bits. The root of a set is its first bit, and is 0.
// harness-expect: AC AC
#include <cstdio>
#include <utility>
using namespace std;

const int MAXN = 100000;
int parent[32 * MAXN], turned[MAXN];
bool differs[32 * MAXN];  // from the parent

// Bits are numbered by register, and from the most significant down.
int node(int reg, int bit) { return 32 * reg + 31 - bit; }

int find(int x) {
    int p = parent[x];
    if (p == x) return x;
    parent[x] = find(p);
    differs[x] ^= differs[p];
    return parent[x];
}

bool unite(int a, int b, bool diff) {
    int ra = find(a), rb = find(b);
    diff ^= differs[a] ^ differs[b];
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
            int x = node(k, b);
            find(x);
            if (differs[x]) value |= 1u << b;
        }
        printf("%u%c", value, k + 1 < n ? ' ' : '\n');
    }
}
