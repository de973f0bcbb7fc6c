#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int rows, cols;
    cin >> rows >> cols;
    vector<string> grid(rows);
    for (string &row : grid) cin >> row;
    vector<pair<int, int>> todo;
    auto visit = [&](int r, int c) {
        if (r < 0 || r >= rows || c < 0 || c >= cols || grid[r][c] != '.') return false;
        grid[r][c] = '#';
        todo.push_back({r, c});
        return true;
    };
    int rooms = 0;
    for (int i = 0; i < rows; i++) {
        for (int j = 0; j < cols; j++) {
            rooms += visit(i, j);
            while (!todo.empty()) {
                int r = todo.back().first, c = todo.back().second;
                todo.pop_back();
                visit(r + 1, c);
                visit(r - 1, c);
                visit(r, c + 1);
                visit(r, c - 1);
            }
        }
    }
    cout << rooms << '\n';
}
