// Subtask 1 only: a search over single bits that goes through all the reports for each. O(32 N E).
// harness-expect: AC TLE
#include <cstdio>
#include <vector>
using namespace std;

struct Report {
    int k, l, turnK, turnL;
    unsigned result;
};

int main() {
    int n, e;
    scanf("%d %d", &n, &e);
    vector<int> turned(n);
    vector<Report> reports;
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
        reports.push_back({k, l, turned[k], turned[l], result});
        reports.push_back({l, k, turned[l], turned[k], result});
    }

    vector<signed char> bit(32 * n, -1);
    vector<unsigned> value(n);
    vector<int> todo;
    for (int k = 0; k < n; k++) {
        for (int b = 31; b >= 0; b--) {
            if (bit[32 * k + b] < 0) {
                bit[32 * k + b] = 0;
                todo.push_back(32 * k + b);
            }
            while (!todo.empty()) {
                int u = todo.back();
                todo.pop_back();
                for (const Report &r : reports) {
                    if (r.k != u / 32) continue;
                    int place = (u + 32 - r.turnK) % 32;
                    int v = 32 * r.l + (place + r.turnL) % 32, want = bit[u] ^ (r.result >> place & 1);
                    if (bit[v] < 0) {
                        bit[v] = want;
                        todo.push_back(v);
                    } else if (bit[v] != want) {
                        puts("-1");
                        return 0;
                    }
                }
            }
            value[k] |= (unsigned)bit[32 * k + b] << b;
        }
    }
    for (int k = 0; k < n; k++) printf("%u%c", value[k], k + 1 < n ? ' ' : '\n');
}
