/* The run-up is what a program does before it first meets the outside, such as building tables before it reads. Where
 * that is dear, the resident is stopped after it, and not at the start.
 *
 * The kernel's syscall user dispatch traps every call until then. Those that are the same in every run are made, and
 * the first other one ends the run-up. A fork scouts ahead, so that a program with no tables starts anew in every run. */
#pragma once
#include "calls.h"
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <ucontext.h>

/* Newer than some systems' headers. */
enum { SET_USER_DISPATCH = 59, BY_USER_DISPATCH = 2 };
enum { SYSCALL_BYTES = 2, NOT_OF_THE_RUN_UP = -9999 };
/* A program that takes longer may never read at all. It is left to the forks, which hold it to its limit. */
enum { LONGEST_RUN_UP_MICROSECONDS = 5000000 };
enum { SCOUT_FOUND_IT_CHEAP, SCOUT_FOUND_IT_DEAR };

/* After so much CPU time the process dies of SIGPROF, and with 0 never. */
static void set_cpu_timer(long microseconds) {
  struct itimerval timer = {{0, 0}, {microseconds / 1000000, microseconds % 1000000}};
  kernel(setitimer, ITIMER_PROF, &timer, 0);
}

static int64_t own_cpu(void) {
  struct rusage usage;
  kernel(getrusage, RUSAGE_SELF, &usage);
  return cpu_of(&usage);
}

static void begin_run_up(struct state *state, long most_microseconds) {
  state->run_up_began = own_cpu();
  set_cpu_timer(most_microseconds);
  /* Older kernels lack it. The scout then ends here. */
  if (kernel(prctl, SET_USER_DISPATCH, 1, gate, GATE_BYTES, 0) != 0) leave(SCOUT_FOUND_IT_CHEAP);
}

/* Returns 1 in a process that is to go on into the run-up, and 0 if the program is to be stopped at its start. */
static int try_run_up(struct state *state, long dear_microseconds) {
  long scout = kernel(fork, 0);
  if (scout == 0) {
    state->dear_run_up = dear_microseconds;
    begin_run_up(state, 2 * dear_microseconds);
    return 1;
  }
  int status = 0;
  if (scout < 0 || kernel(wait4, scout, &status, 0, 0) != scout) return 0;
  int is_dear = status == W_EXITCODE(SCOUT_FOUND_IT_DEAR, 0) || (WIFSIGNALED(status) && WTERMSIG(status) == SIGPROF);
  if (is_dear) begin_run_up(state, LONGEST_RUN_UP_MICROSECONDS);
  return is_dear;
}

/* Gives what the call is to return, or NOT_OF_THE_RUN_UP. Clocks and random bytes do not end it, since most templates
 * take a seed first of all. So the runs of one resident share such a seed. */
static long carry_out_in_run_up(struct state *state, long call, const greg_t *registers) {
  long a = registers[REG_RDI], b = registers[REG_RSI], c = registers[REG_RDX], d = registers[REG_R10];
  switch (call) {
  case SYS_rt_sigaction: return set_action(state, (int)a, (struct signal_action *)b, (struct signal_action *)c);
  case SYS_rt_sigprocmask: return set_mask(state, (int)a, (uint64_t *)b, (uint64_t *)c);
  case SYS_sigaltstack: return set_signal_stack(state, (stack_t *)a, (stack_t *)b);
  case SYS_sched_getaffinity: return cores_for_program(state, b, (cpu_set_t *)c);
#ifdef HARNESS_RUST
  case SYS_openat: return is_rusts_look_at_maps(state, (const char *)b) ? -ENOENT : NOT_OF_THE_RUN_UP;
#endif
  case SYS_mmap:
    if ((d & MAP_TYPE) == DROPPABLE) return -EINVAL;
    if ((d & MAP_TYPE) != MAP_PRIVATE || !(d & MAP_ANONYMOUS)) return NOT_OF_THE_RUN_UP;
    break;
  /* These only ask, unless they have a new limit or a time to wait. */
  case SYS_prlimit64:
  case SYS_poll:
    if ((call == SYS_poll ? (int)c : c) != 0) return NOT_OF_THE_RUN_UP;
    break;
  case SYS_brk:
  case SYS_munmap:
  case SYS_mremap:
  case SYS_mprotect:
  case SYS_madvise:
  case SYS_futex:
  case SYS_getrandom:
  case SYS_clock_gettime:
  case SYS_gettimeofday:
  case SYS_time:
  case SYS_getrusage:
  case SYS_getrlimit:
  case SYS_getpid:
  case SYS_gettid: break;
  default: return NOT_OF_THE_RUN_UP;
  }
  return gate(call, a, b, c, d, registers[REG_R8], registers[REG_R9]);
}

/* Each run will make the call again that has ended it. */
static void end_run_up(struct state *state, long call, greg_t *registers) {
  int64_t took = own_cpu() - state->run_up_began;
  if (state->dear_run_up) leave(took >= state->dear_run_up ? SCOUT_FOUND_IT_DEAR : SCOUT_FOUND_IT_CHEAP);
  require(kernel(prctl, SET_USER_DISPATCH, 0, 0, 0, 0) == 0);
  set_cpu_timer(0);
  state->cpu_at_start = own_cpu();
  state->had_asked_for_maps = state->run.has_asked_for_maps;
  registers[REG_RAX] = call;
  registers[REG_RIP] -= SYSCALL_BYTES;
}
