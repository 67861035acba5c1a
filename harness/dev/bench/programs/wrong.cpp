// Starts a new run at every negative value, even where the run so far outweighs it.
#include <algorithm>
#include <iostream>
int main() {
  int n, best = -100, run = 0;
  std::cin >> n;
  for (int value; std::cin >> value;) best = std::max(best, run = value < 0 ? value : std::max(run, 0) + value);
  std::cout << best << "\n";
}
