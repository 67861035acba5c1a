// ways[i] counts the decodings of the first i digits.
#include <iostream>
#include <string>
#include <vector>

int main() {
  std::string code;
  std::cin >> code;
  std::vector<int> ways(code.size() + 1);
  ways[0] = 1;
  for (size_t i = 1; i <= code.size(); i++) {
    int pair = i >= 2 ? std::stoi(code.substr(i - 2, 2)) : 0;
    if (code[i - 1] != '0') ways[i] += ways[i - 1];
    if (10 <= pair && pair <= 26) ways[i] += ways[i - 2];
    ways[i] %= 1000000;
  }
  std::cout << ways.back() << '\n';
}
