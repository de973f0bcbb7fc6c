/* All that a resident knows. It lies outside the memory that is restored. */
#pragma once
#include "../protocol.h"
#include "kernel.h"
#include <sched.h>
#include <signal.h>
#include <sys/resource.h>

enum {
  MOST_REGIONS = 512,
  /* 32 MiB. Restoring more saves little over a fork, and would weigh on the next runs' memory. */
  MOST_WARM_PAGES = 8192,
  SCAN_PAGES = 8192,
  SIGNALS = 64,
  SIGNAL_STACK_BYTES = 128 << 10,
};

/* How a child ends, other than by the program's crash. */
enum { CHILD_RENEWS = 70, CHILD_DECLINES, CHILD_QUITS };

/* Writable memory, and what it held at the start. */
struct region {
  uintptr_t start, end;
  /* A copy of the pages for which `is_saved` is set. The others held zeros. */
  char *saved;
  char *is_saved;
};

/* A page that some run has written to. */
struct warm_page {
  char *page;
  const char *original;
};

/* Reserved addresses, from which a run is given memory. */
struct arena {
  uintptr_t start, end;
  /* How far this run has used it, and how far any run has. */
  uintptr_t used, reach;
};

struct signal_action {
  uintptr_t handler, flags, restorer, mask;
};

/* As the program has set them. No signal is ever delivered to it. */
struct signal_settings {
  struct signal_action actions[SIGNALS];
  uint64_t mask;
  stack_t stack;
  /* A bit for each signal whose action the program has set to other than the default. */
  uint64_t handled;
};

/* What the parent needs to speak for a child that has crashed. */
struct bulletin {
  int is_running;
  uint32_t memory_kib;
  int64_t cpu_before;
  uint64_t handled_signals;
};

/* Cleared for each run. */
struct run {
  /* A bit for each descriptor that was opened, closed or replaced. */
  uint64_t touched_descriptors;
  int has_released_pages, has_used_files, has_threads, has_changed_signals, has_changed_stack_limit, has_asked_for_maps;
  /* Something was done that only a new child undoes. */
  int needs_renewal;
  uintptr_t program_break;
  size_t kept_bytes;
  struct rusage usage_before;
};

struct state {
  /* These two are reached through the register GS, which threads inherit. */
  struct state *self;
  uintptr_t after_clone;

  int lock;
  int socket, pagemap, threads_folder, standard_streams[3];
  uint64_t first_descriptors;
  long process;
  /* Those that a program may use, and those that the resident is kept to. */
  cpu_set_t cores, home;
  struct rlimit stack_limit;
  uint64_t cpu_limit;
  struct request request;
  struct run run;
  struct bulletin *bulletin;

  struct region regions[MOST_REGIONS];
  int region_count;
  /* Where the stack ended at the start, and where it was last seen to. */
  uintptr_t stack_top, stack_bottom, scanned_stack_bottom;
  uintptr_t first_break;
  struct arena heap, mappings;
  struct warm_page warm[MOST_WARM_PAGES];
  int warm_count;
  /* Warm pages that began as zeros, and so add to the resident size. */
  int grown_count;
  long scanned_faults, idle_restores;
  uint64_t scan[SCAN_PAGES];

  /* The process really has the first, a run starts with the second, and the present run has set the third. */
  struct signal_settings first_signals, starting_signals, signals;
  /* Only a scout has the first: a run-up is dear from so many microseconds on. The others are CPU times. */
  int64_t dear_run_up, run_up_began, cpu_at_start;
  int had_asked_for_maps;
  /* The signal frame in which the program was stopped. Returning through it starts a run. */
  char *frame;
  size_t frame_bytes;
  char first_frame[SIGNAL_STACK_BYTES / 2];

  char zeros[PAGE] __attribute__((aligned(PAGE)));
  char signal_stack[SIGNAL_STACK_BYTES];
};

static inline struct state *the_state(void) {
  struct state *state;
  __asm__ volatile("mov %%gs:0, %0" : "=r"(state));
  return state;
}

/* Gives the run up. The harness makes it again in a fork. */
static __attribute__((noreturn)) void decline(void) { leave(CHILD_DECLINES); }

static inline void require(int holds) {
  if (!holds) decline();
}

/* Only the main thread has the signal stack. */
static inline int is_main_thread(const struct state *state) {
  return (uintptr_t)__builtin_frame_address(0) - (uintptr_t)state->signal_stack < SIGNAL_STACK_BYTES;
}

static inline int64_t cpu_of(const struct rusage *usage) {
  return microseconds(usage->ru_utime) + microseconds(usage->ru_stime);
}
