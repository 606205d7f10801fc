// The same recurrence on a rolling row of GMP integers, added in place.
#include <cstdlib>
#include <gmpxx.h>
#include <iostream>
#include <vector>

int main() {
    int n, m, x, y;
    std::cin >> n >> m >> x >> y;
    std::vector<mpz_class> paths(m + 1);
    paths[0] = 1;
    for (int i = 0; i <= n; i++) {
        for (int j = 0; j <= m; j++) {
            if ((i == x && j == y) || std::abs((i - x) * (j - y)) == 2) {
                paths[j] = 0;
            } else if (j > 0) {
                paths[j] += paths[j - 1];
            }
        }
    }
    std::cout << paths[m] << '\n';
}
