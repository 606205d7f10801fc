#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int h, w;
    cin >> h >> w;
    vector<string> rows(h);
    for (auto &row : rows) cin >> row;
    vector<vector<int>> steps(h, vector<int>(w, -1));
    queue<pair<int, int>> pending;
    steps[0][0] = 0;
    pending.push({0, 0});
    const int down[] = {-1, 0, 0, 1}, right[] = {0, -1, 1, 0};
    while (!pending.empty()) {
        auto [row, col] = pending.front();
        pending.pop();
        for (int way = 0; way < 4; way++) {
            int r = row + down[way], c = col + right[way];
            if (r < 0 || r >= h || c < 0 || c >= w || steps[r][c] >= 0 || rows[r][c] == '#') continue;
            steps[r][c] = steps[row][col] + 1;
            pending.push({r, c});
        }
    }
    cout << steps[h - 1][w - 1] << '\n';
}
