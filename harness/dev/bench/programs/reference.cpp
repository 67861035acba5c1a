// The largest sum of a run of values, by trying every run.
#include <algorithm>
#include <iostream>
#include <vector>
int main() {
  int n;
  std::cin >> n;
  std::vector<int> values(n);
  for (int& value : values) std::cin >> value;
  int best = values[0];
  for (int from = 0; from < n; from++)
    for (int to = from, sum = 0; to < n; to++) best = std::max(best, sum += values[to]);
  std::cout << best << "\n";
}
