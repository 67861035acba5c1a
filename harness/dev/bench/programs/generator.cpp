#include <iostream>
#include <random>
int main(int, char** argv) {
  std::mt19937 random(std::stoul(argv[1]));
  int n = 1 + random() % 10;
  std::cout << n << "\n";
  for (int i = 0; i < n; i++) std::cout << int(random() % 201) - 100 << " \n"[i == n - 1];
}
