// Dinic's algorithm that tries dead ends again.
#include <bits/stdc++.h>
using namespace std;

int n, m, level[501];
vector<int> out[501], head;
vector<long long> room;

long long push(int u, long long most) {
    if (u == n) return most;
    for (int e : out[u])
        if (room[e] && level[head[e]] == level[u] + 1)
            if (long long sent = push(head[e], min(most, room[e]))) return room[e] -= sent, room[e ^ 1] += sent, sent;
    return 0;
}

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    cin >> n >> m;
    for (int u, v, c; m-- && cin >> u >> v >> c;) {
        out[u].push_back(head.size()), head.push_back(v), room.push_back(c);
        out[v].push_back(head.size()), head.push_back(u), room.push_back(0);
    }
    long long flow = 0;
    do {
        memset(level, 0, sizeof level);
        vector<int> todo = {level[1] = 1};
        for (size_t i = 0; i < todo.size(); i++)
            for (int e : out[todo[i]])
                if (room[e] && !level[head[e]]) level[head[e]] = level[todo[i]] + 1, todo.push_back(head[e]);
        while (long long sent = push(1, LLONG_MAX)) flow += sent;
    } while (level[n]);
    cout << flow << "\n";
}
