#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int count;
    cin >> count;
    while (count--) {
        long long a, b;
        cin >> a >> b;
        cout << a + b << '\n';
    }
}
