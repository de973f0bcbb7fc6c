/* A run's signal settings are only written down. A signal that the program would have handled ends the child, and
 * the run is then declined; any other is the program's crash. */
#pragma once
#include "state.h"
#include <errno.h>

enum { HAS_RESTORER = 0x4000000, MASK_BYTES = 8 };
/* The C library's own signals. A run that sends one is declined. */
enum { THREADS_CANCEL = 32, THREADS_SET_USER = 33 };

static inline uint64_t signal_bit(long signal) { return (uint64_t)1 << (signal - 1); }

static void save_signals(struct state *state) {
  struct signal_settings *first = &state->first_signals;
  for (int signal = 1; signal <= SIGNALS; signal++) {
    kernel(rt_sigaction, signal, 0, &first->actions[signal - 1], MASK_BYTES);
  }
  kernel(rt_sigprocmask, SIG_BLOCK, 0, &first->mask, MASK_BYTES);
  kernel(sigaltstack, 0, &first->stack);
  copy(&state->signals, first, sizeof *first);
}

static long set_action(struct state *state, long signal, const struct signal_action *wanted, struct signal_action *old) {
  if (signal < 1 || signal > SIGNALS || (wanted && (signal == SIGKILL || signal == SIGSTOP))) return -EINVAL;
  struct signal_action *action = &state->signals.actions[signal - 1], before = *action;
  if (wanted) {
    /* The real action would still be taken, and unless it is the default, nothing would tell. */
    int is_never_sent = signal == SIGINT || signal == THREADS_CANCEL || signal == THREADS_SET_USER;
    require(!state->first_signals.actions[signal - 1].handler || is_never_sent || wanted->handler == before.handler);
    *action = *wanted;
    state->run.has_changed_signals = 1;
    state->signals.handled &= ~signal_bit(signal);
    if (action->handler) state->signals.handled |= signal_bit(signal);
    if (state->bulletin) state->bulletin->handled_signals = state->signals.handled;
  }
  if (old) *old = before;
  return 0;
}

/* Threads set theirs only while they start and end. */
static long set_mask(struct state *state, long how, const uint64_t *wanted, uint64_t *old) {
  uint64_t *mask = &state->signals.mask, before = *mask;
  if (wanted && is_main_thread(state)) {
    *mask = how == SIG_BLOCK ? before | *wanted : how == SIG_UNBLOCK ? before & ~*wanted : *wanted;
    state->run.has_changed_signals = 1;
  }
  if (old) *old = before;
  return 0;
}

static long set_signal_stack(struct state *state, const stack_t *wanted, stack_t *old) {
  stack_t before = is_main_thread(state) ? state->signals.stack : state->first_signals.stack;
  if (wanted && is_main_thread(state)) {
    state->signals.stack = *wanted;
    state->run.has_changed_signals = 1;
  }
  if (old) *old = before;
  return 0;
}

/* `abort` is a crash like any other. */
static long raise_for_program(struct state *state, long process, long signal) {
  require(signal == SIGABRT && process == state->process && !(state->signals.mask & signal_bit(signal)));
  kernel(kill, process, signal);
  decline();
}

static void restore_signals(struct state *state) {
  if (state->run.has_changed_signals) copy(&state->signals, &state->starting_signals, sizeof state->signals);
}
