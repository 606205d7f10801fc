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
        string word;
        cin >> word;
        cout << word.size() << ' ' << word << '\n';
    }
}
