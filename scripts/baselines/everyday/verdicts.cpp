#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int count;
    cin >> count;
    for (int n = 0; n < count; n++) cout << (n % 3 == 0 ? "Yes" : "No") << '\n';
}
