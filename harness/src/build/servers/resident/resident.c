/* Keeps a program resident: stops it, and runs it from there once per request, all in one process. For Linux on x86-64.
 *
 * The program is stopped in a signal handler, on a stack of the handler's own. A parent stays there for good, with the
 * memory untouched. Its child returns from the handler to make a run, and the run's `exit` is trapped into the same
 * handler, which undoes all and returns to the start again. A child that cannot do so is replaced. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "calls.h"
#include "pages.h"
#include "run_up.h"
#include <asm/prctl.h>
#include <poll.h>
#include <sys/wait.h>

enum { KIB_IN_PAGE = PAGE / 1024, MOST_STALE_KIB = 2048 };

static void send_reply(const struct state *state, int64_t status, int64_t cpu, int64_t peak_kib, int64_t notes) {
  struct reply reply = {status, cpu, peak_kib, notes};
  if (kernel(write, state->socket, &reply, sizeof reply) != sizeof reply) leave(CHILD_QUITS);
}

static void begin_run(struct state *state) {
  struct run *run = &state->run;
  /* A waiting `read` would also be woken, for nothing, when the harness takes the last reply. */
  struct pollfd next = {state->socket, POLLIN, 0};
  kernel(poll, &next, 1, -1);
  if (kernel(read, state->socket, &state->request, sizeof state->request) != sizeof state->request) leave(CHILD_QUITS);
  state->bulletin->is_running = 1;
  clear(run, sizeof *run);
  run->program_break = state->first_break;
  kernel(getrusage, RUSAGE_SELF, &run->usage_before);
  limit_cpu_of_run(state);
  state->bulletin->cpu_before = cpu_of(&run->usage_before);
  state->bulletin->handled_signals = state->signals.handled;
  state->bulletin->memory_kib = state->request.memory_kib;
  copy(state->frame, state->first_frame, state->frame_bytes);
}

/* A run's own peak is known only roughly, so near the limit a fork has to tell. */
static int is_near_memory_limit(const struct state *state, const struct rusage *usage) {
  return usage->ru_maxrss > state->bulletin->memory_kib / 4 * 3;
}

static void end_run(struct state *state, int exit_code) {
  struct run *run = &state->run;
  if (run->has_threads) see_threads_out(state);
  struct rusage usage;
  kernel(getrusage, RUSAGE_SELF, &usage);
  int64_t copies = state->warm_count - state->grown_count, grown_before = state->grown_count, idle = 0;
  if (find_warm_pages(state, usage.ru_minflt + usage.ru_majflt)) {
    open_arenas(state);
    idle = restore_memory(state);
    close_arena(&state->heap);
    close_arena(&state->mappings);
  } else {
    run->needs_renewal = 1;
  }
  restore_descriptors(state);
  restore_signals(state);
  restore_process(state);
  /* The saved copies are the resident's, and the pages that only earlier runs have used are theirs. */
  int64_t peak_kib = usage.ru_maxrss - (copies + (idle < grown_before ? idle : grown_before)) * KIB_IN_PAGE;
  require(!is_near_memory_limit(state, &usage));
  send_reply(state, W_EXITCODE(exit_code & 255, 0), cpu_of(&usage) - state->bulletin->cpu_before, peak_kib,
             run->has_used_files ? 0 : NOTE_NO_FILES);
  state->bulletin->is_running = 0;
  /* The kernel keeps one peak for a process, which must not stand for memory that is gone. */
  int may_have_freed = run->has_released_pages && usage.ru_maxrss > run->usage_before.ru_maxrss + MOST_STALE_KIB;
  if (run->needs_renewal || may_have_freed || has_gone_cold(state)) leave(CHILD_RENEWS);
}

static void open_own_files(struct state *state) {
  state->pagemap = set_aside(kernel(open, "/proc/self/pagemap", O_RDONLY));
  state->threads_folder = set_aside(kernel(open, "/proc/self/task", O_RDONLY));
}

static void close_own_files(const struct state *state) {
  kernel(close, state->pagemap);
  kernel(close, state->threads_folder);
}

/* Answers for a child that has ended in the middle of a run. */
static void speak_for_child(const struct state *state, int status, const struct rusage *usage) {
  const struct bulletin *bulletin = state->bulletin;
  int has_crashed = WIFSIGNALED(status) && !(bulletin->handled_signals & signal_bit(WTERMSIG(status))) &&
                    WTERMSIG(status) != SIGXCPU && !is_near_memory_limit(state, usage);
  send_reply(state, status, cpu_of(usage) - bulletin->cpu_before, usage->ru_maxrss, has_crashed ? 0 : NOTE_DECLINED);
}

/* Returns only in a child. */
static void keep_a_child(struct state *state) {
  for (;;) {
    clear(state->bulletin, sizeof *state->bulletin);
    long child = kernel(fork, 0);
    require(child >= 0);
    if (child == 0) break;
    int status = 0;
    struct rusage usage;
    require(kernel(wait4, child, &status, 0, &usage) == child);
    if (state->bulletin->is_running) {
      speak_for_child(state, status, &usage);
    } else {
      require(status == W_EXITCODE(CHILD_RENEWS, 0));
    }
  }
  state->process = kernel(getpid, 0);
  state->scanned_faults = -1;
  open_own_files(state);
}

static void stop_here(struct state *state, ucontext_t *context) {
  reserve_arenas(state);
  copy(&state->starting_signals, &state->signals, sizeof state->signals);
  state->frame = (char *)context;
  state->frame_bytes = state->signal_stack + SIGNAL_STACK_BYTES - state->frame;
  require(state->frame_bytes <= sizeof state->first_frame);
  copy(state->first_frame, state->frame, state->frame_bytes);
  state->stack_top = state->stack_bottom = context->uc_mcontext.gregs[REG_RSP];
  open_own_files(state);
  require(is_alone(state));
  prove_that_writes_are_seen(state);
  save_memory(state);
  close_own_files(state);
  state->bulletin = (struct bulletin *)map_apart(PAGE, MAP_SHARED);
  require(state->bulletin != 0);
  trap_other_calls();
  send_reply(state, 0, 0, 0, 0);
  keep_a_child(state);
}

static void on_trap(int signal, siginfo_t *trap, void *raw_context) {
  enum { BY_THE_FILTER = 1 };
  (void)signal;
  struct state *state = the_state();
  ucontext_t *context = (ucontext_t *)raw_context;
  greg_t *registers = context->uc_mcontext.gregs;
  if (!state->frame) {
    if (trap->si_code == BY_USER_DISPATCH) {
      require(trap->si_arch == AUDIT_ARCH_X86_64);
      registers[REG_RAX] = carry_out_in_run_up(state, trap->si_syscall, registers);
      if (registers[REG_RAX] != NOT_OF_THE_RUN_UP) return;
      end_run_up(state, trap->si_syscall, registers);
    }
    stop_here(state, context);
    return begin_run(state);
  }
  require(trap->si_code == BY_THE_FILTER && trap->si_arch == AUDIT_ARCH_X86_64);
  if (trap->si_syscall == SYS_exit_group) {
    require((char *)context == state->frame);
    end_run(state, registers[REG_RDI]);
    return begin_run(state);
  }
  if (trap->si_syscall == SYS_exit) {
    require(!is_main_thread(state));
    kernel(exit, 0);
  }
  while (__atomic_exchange_n(&state->lock, 1, __ATOMIC_ACQUIRE)) kernel(sched_yield, 0);
  registers[REG_RAX] = carry_out(state, trap->si_syscall, registers);
  __atomic_store_n(&state->lock, 0, __ATOMIC_RELEASE);
}

/* Returns once for each run, with the digits of its seed. Where that cannot be done, the process exits.
 * If the program's run-up takes `dear_microseconds` or more, this returns only once, with no seed. With 0 it never does. */
#ifdef HARNESS_LIBRARY
__attribute__((visibility("default")))
#else
static
#endif
const char *harness_stay_resident(int socket, int dear_microseconds) {
  struct state *state = (struct state *)map_apart(sizeof(struct state), MAP_PRIVATE);
  require(state && kernel(arch_prctl, ARCH_SET_GS, state) == 0);
  state->self = state;
  state->socket = set_aside(socket);
  /* A huge page would turn warm as a whole, and can come without a fault. */
  require(kernel(prctl, PR_SET_THP_DISABLE, 1) == 0);
  require(kernel(sched_getaffinity, kernel(getppid, 0), sizeof state->cores, &state->cores) > 0);
  kernel(sched_getaffinity, 0, sizeof state->home, &state->home);
  kernel(getrlimit, RLIMIT_STACK, &state->stack_limit);
  save_descriptors(state);
  save_signals(state);
  stack_t stack = {state->signal_stack, 0, SIGNAL_STACK_BYTES};
  struct signal_action action = {(uintptr_t)on_trap, SA_SIGINFO | SA_ONSTACK | HAS_RESTORER, (uintptr_t)signal_return, 0};
  require(kernel(sigaltstack, &stack, 0) == 0 && kernel(rt_sigaction, SIGSYS, &action, 0, MASK_BYTES) == 0);
  if (dear_microseconds > 0 && try_run_up(state, dear_microseconds)) return "";
  kernel(kill, kernel(getpid, 0), SIGSYS);
  require(state->frame != 0);
  return state->request.seed;
}
