// Depth first, one digit before two, is dictionary order.
#include <iostream>
#include <string>

std::string code;

int print_decodings(size_t place, const std::string &word) {
  if (place == code.size()) {
    std::cout << word << '\n';
    return 1;
  }
  int count = 0, value = 0;
  for (size_t next = place; next < code.size(); next++) {
    value = 10 * value + code[next] - '0';
    if (value < 1 || value > 26) break;
    count += print_decodings(next + 1, word + char('A' + value - 1));
  }
  return count;
}

int main() {
  std::cin >> code;
  int count = print_decodings(0, "");
  std::cout << count << '\n';
}
