#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int count;
    cin >> count;
    cout << fixed;
    cout.precision(6);
    while (count--) {
        double a, b;
        cin >> a >> b;
        cout << a + b << '\n';
    }
}
