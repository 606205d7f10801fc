// The usual solution: one breadth-first search per knight, cut off at its limit.
// Reads spaced rows.
#include <algorithm>
#include <iostream>
#include <queue>
#include <string>
#include <vector>

const int DOWN[8] = {-2, -2, -1, -1, 1, 1, 2, 2};
const int ACROSS[8] = {-1, 1, -2, 2, -2, 2, -1, 1};

int main() {
    std::ios::sync_with_stdio(false);
    int rows, cols, knights = 0;
    std::cin >> rows >> cols;
    std::vector<int> total(rows * cols), arrivals(rows * cols), distance(rows * cols);
    std::queue<std::pair<int, int>> queue;
    for (int start = 0; start < rows * cols; start++) {
        std::string cell;
        std::cin >> cell;
        if (cell == ".") continue;
        int limit = std::stoi(cell);
        knights++;
        std::fill(distance.begin(), distance.end(), -1);
        distance[start] = 0;
        for (queue.emplace(start / cols, start % cols); !queue.empty(); queue.pop()) {
            auto [row, col] = queue.front();
            int here = row * cols + col;
            total[here] += distance[here];
            arrivals[here]++;
            if (distance[here] == limit) continue;
            for (int jump = 0; jump < 8; jump++) {
                int r = row + DOWN[jump], c = col + ACROSS[jump];
                if (r < 0 || r >= rows || c < 0 || c >= cols || distance[r * cols + c] >= 0) continue;
                distance[r * cols + c] = distance[here] + 1;
                queue.emplace(r, c);
            }
        }
    }
    int best = -1;
    for (int square = 0; square < rows * cols; square++) {
        if (arrivals[square] == knights && (best < 0 || total[square] < best)) best = total[square];
    }
    std::cout << std::max(best, 0) << '\n';
}
