#include <iostream>
#include <queue>
#include <string>
#include <tuple>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int h, w;
    cin >> h >> w;
    vector<string> rows(h);
    for (auto &row : rows) cin >> row;
    vector<vector<long long>> least(h, vector<long long>(w, -1));
    using Entry = tuple<long long, int, int>;
    priority_queue<Entry, vector<Entry>, greater<Entry>> pending;
    least[0][0] = 0;
    pending.push({0, 0, 0});
    const int down[] = {-1, 0, 0, 1}, right[] = {0, -1, 1, 0};
    while (!pending.empty()) {
        auto [spent, row, col] = pending.top();
        pending.pop();
        if (spent != least[row][col]) continue;
        for (int way = 0; way < 4; way++) {
            int r = row + down[way], c = col + right[way];
            if (r < 0 || r >= h || c < 0 || c >= w || rows[r][c] == '#') continue;
            long long total = spent + rows[r][c] - '0';
            if (least[r][c] >= 0 && least[r][c] <= total) continue;
            least[r][c] = total;
            pending.push({total, r, c});
        }
    }
    cout << least[h - 1][w - 1] << '\n';
}
