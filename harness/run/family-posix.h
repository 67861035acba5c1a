/*
 * A program and its descendants, with POSIX alone. Nothing can be seen of them while they run, so
 * the kernel's timers stop a program, and its memory is known only at its end. A descendant that
 * leaves its process group is lost.
 */
#include <sys/time.h>

enum { ADOPTS_ORPHANS = 0 };

static int become_parent(void) { return 0; }

#define start_child fork

static void join_family(const struct request *request) {
  if (is_server(request)) return;
  struct itimerval timer = {{0, 0}, {request->cpu_ms / 1000, request->cpu_ms % 1000 * 1000}};
  setitimer(ITIMER_PROF, &timer, NULL);
  /* For children, which inherit no timer, and for a runtime that catches its signal. */
  set_limit(RLIMIT_CPU, request->cpu_ms / 1000 + 1);
}

static struct usage sample_family(void) { return (struct usage){0}; }

static int was_stopped_by_timer(int status) {
  return WIFSIGNALED(status) && (WTERMSIG(status) == SIGPROF || WTERMSIG(status) == SIGXCPU);
}

static void kill_family(pid_t program) {
  if (program <= 0 || kill(-program, SIGKILL) == 0) return;
  /* It may not have got as far as making its group. Once reaped, its id may be another's. */
  siginfo_t facts;
  if (waitid(P_PID, program, &facts, WEXITED | WNOHANG | WNOWAIT) == 0) kill(program, SIGKILL);
}
