/* What a run can learn of its own process, or change there: clocks, limits, cores and threads. */
#pragma once
#include "state.h"
#include <errno.h>
#include <sys/stat.h>
#include <stdio.h>
#include <time.h>
#include <ucontext.h>

static void take_away(struct timeval *time, int64_t earlier) {
  int64_t left = microseconds(*time) - earlier;
  time->tv_sec = left / 1000000, time->tv_usec = left % 1000000;
}

static long usage_of_run(const struct state *state, int who, struct rusage *usage) {
  require(who == RUSAGE_SELF || who == RUSAGE_CHILDREN);
  long result = kernel(getrusage, who, usage);
  if (result == 0 && who == RUSAGE_SELF) {
    /* The clock goes on from where the run-up has left it. */
    take_away(&usage->ru_utime, microseconds(state->run.usage_before.ru_utime) - state->cpu_at_start);
    take_away(&usage->ru_stime, microseconds(state->run.usage_before.ru_stime));
  }
  return result;
}

static long clock_of_run(const struct state *state, int clock, struct timespec *time) {
  /* Negative ones are the CPU clocks of a process or a thread by its number. */
  require(clock >= 0 && !(clock == CLOCK_THREAD_CPUTIME_ID && state->run.has_threads));
  if (clock != CLOCK_PROCESS_CPUTIME_ID && clock != CLOCK_THREAD_CPUTIME_ID) return kernel(clock_gettime, clock, time);
  struct rusage usage;
  usage_of_run(state, RUSAGE_SELF, &usage);
  time->tv_sec = cpu_of(&usage) / 1000000, time->tv_nsec = cpu_of(&usage) % 1000000 * 1000;
  return 0;
}

static long limit_for_program(struct state *state, int resource, const struct rlimit *wanted, struct rlimit *old) {
  if (wanted) {
    /* Many templates ask for a larger stack. What earlier runs have grown must not be more than this one may. */
    require(resource == RLIMIT_STACK && wanted->rlim_cur >= state->stack_top - state->scanned_stack_bottom);
    state->run.has_changed_stack_limit = 1;
  }
  struct rlimit soft_only = {wanted ? wanted->rlim_cur : 0, state->stack_limit.rlim_max};
  /* A hard limit could not be raised again. */
  require(!wanted || (wanted->rlim_cur <= wanted->rlim_max && wanted->rlim_max <= soft_only.rlim_max));
  return kernel(prlimit64, 0, resource, wanted ? &soft_only : 0, old);
}

/* The kernel's own backstop, for when the harness cannot look. It counts from the child's start. */
static void limit_cpu_of_run(struct state *state) {
  uint64_t seconds = cpu_of(&state->run.usage_before) / 1000000 + 1 + state->request.cpu_seconds;
  struct rlimit limit;
  if (seconds == state->cpu_limit || kernel(getrlimit, RLIMIT_CPU, &limit) != 0) return;
  limit.rlim_cur = state->cpu_limit = seconds;
  kernel(setrlimit, RLIMIT_CPU, &limit);
}

/* A resident is kept to one core, but the program is told of all that it may have. */
static long cores_for_program(const struct state *state, size_t bytes, cpu_set_t *cores) {
  long filled = kernel(sched_getaffinity, 0, bytes, cores);
  if (filled > 0) copy(cores, &state->cores, (size_t)filled < sizeof *cores ? (size_t)filled : sizeof *cores);
  return filled;
}

/* The call has to be made on the program's own stack, so the handler returns to it. */
static long start_thread(struct state *state, greg_t *registers) {
  require((registers[REG_RDI] & CLONE_THREAD) && (registers[REG_RDI] & CLONE_FILES));
  require(!state->after_clone || state->after_clone == (uintptr_t)registers[REG_RIP]);
  /* Threads must be able to race. */
  if (!state->run.has_threads) kernel(sched_setaffinity, 0, sizeof state->cores, &state->cores);
  state->run.has_threads = 1;
  state->after_clone = registers[REG_RIP];
  registers[REG_RIP] = (greg_t)clone_again;
  return SYS_clone;
}

static int is_alone(const struct state *state) {
  /* The folder has a link for each thread, and two of its own. */
  struct stat folder;
  return kernel(fstat, state->threads_folder, &folder) == 0 && folder.st_nlink == 3;
}

/* A thread that was joined may take a moment to go. A real exit would have cut off any that is still at work. */
static void see_threads_out(const struct state *state) {
  enum { MOST_LOOKS = 20000 };
  long printed = kernel(lseek, state->standard_streams[1], 0, SEEK_CUR);
  for (int looks = 0; !is_alone(state); looks++) {
    require(looks < MOST_LOOKS && !state->run.has_used_files);
    kernel(sched_yield, 0);
  }
  require(kernel(lseek, state->standard_streams[1], 0, SEEK_CUR) == printed);
}

static void restore_process(const struct state *state) {
  if (state->run.has_changed_stack_limit) require(kernel(setrlimit, RLIMIT_STACK, &state->stack_limit) == 0);
  if (state->run.has_threads) kernel(sched_setaffinity, 0, sizeof state->home, &state->home);
}
