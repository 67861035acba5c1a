// ending[length][d + 1] counts the stair numbers that end in d; the two outer columns stay 0.
#include <iostream>

constexpr long long MODULUS = 1000000000;
long long ending[101][12];

int main() {
  int n;
  std::cin >> n;
  for (int d = 1; d <= 9; d++) ending[1][d + 1] = 1;
  for (int length = 2; length <= n; length++)
    for (int column = 1; column <= 10; column++)
      ending[length][column] = (ending[length - 1][column - 1] + ending[length - 1][column + 1]) % MODULUS;
  long long total = 0;
  for (long long count : ending[n]) total += count;
  std::cout << total % MODULUS << '\n';
}
