#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int count;
    cin >> count;
    vector<long long> numbers(2 * count);
    for (auto &number : numbers) cin >> number;
    long long sum = 0;
    for (auto number : numbers) sum += number;
    cout << sum << '\n';
}
