// The usual solution: a formula per pair, through unsynced iostream.
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <string>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int pairs;
    std::cin >> pairs;
    std::string start, goal;
    while (pairs-- > 0 && std::cin >> start >> goal) {
        int files = std::abs(start[0] - goal[0]), ranks = std::abs(start[1] - goal[1]);
        if (files == 0 && ranks == 0) {
            std::cout << "0 0 0 0\n";
            continue;
        }
        bool straight = files == 0 || ranks == 0, diagonal = files == ranks;
        std::cout << std::max(files, ranks) << ' ' << (straight || diagonal ? 1 : 2) << ' '
                  << (straight ? 1 : 2) << ' '
                  << ((files + ranks) % 2 ? "Inf" : diagonal ? "1" : "2") << '\n';
    }
}
