#include <iostream>
#include <string>
using namespace std;

int main() {
  ios::sync_with_stdio(false);
  cin.tie(nullptr);

  // Your solution goes here. For now it only counts the tokens of the input.
  int tokens = 0;
  for (string token; cin >> token;) tokens++;
  cout << tokens << '\n';
}
