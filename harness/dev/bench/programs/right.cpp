#include <algorithm>
#include <iostream>
int main() {
  int n, best = -100, run = 0;
  std::cin >> n;
  for (int value; std::cin >> value;) best = std::max(best, run = std::max(run, 0) + value);
  std::cout << best << "\n";
}
