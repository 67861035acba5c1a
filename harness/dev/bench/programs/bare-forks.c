/* Preloaded: forks the program $FORKS times before its own initialisers, with nothing else to do. */
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

__attribute__((constructor)) static void fork_many_times(void) {
  for (int left = atoi(getenv("FORKS")); left > 0; left--) {
    lseek(0, 0, SEEK_SET);
    if (fork() == 0) return;
    wait(NULL);
  }
  _exit(0);
}
