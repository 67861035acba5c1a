#include <stdio.h>

int main(void) {
  /* Your solution goes here. For now it only counts the tokens of the input. */
  int tokens = 0;
  while (scanf("%*s") != EOF) tokens++;
  printf("%d\n", tokens);
  return 0;
}
