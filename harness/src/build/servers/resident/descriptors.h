/* A run opens and closes real files. Afterwards, each descriptor that it touched is put back. */
#pragma once
#include "state.h"
#include <errno.h>
#include <fcntl.h>
#include <sys/ioctl.h>

/* A run may use this many. The resident's own lie far above, and under the usual limit of 1024. */
enum { PROGRAM_DESCRIPTORS = 64, FIRST_OWN_DESCRIPTOR = 200 };

static int own_copy(long descriptor) {
  long copied = kernel(fcntl, descriptor, F_DUPFD_CLOEXEC, FIRST_OWN_DESCRIPTOR);
  require(copied >= 0);
  return copied;
}

static int set_aside(long descriptor) {
  int copied = own_copy(descriptor);
  kernel(close, descriptor);
  return copied;
}

static void save_descriptors(struct state *state) {
  for (int stream = 0; stream < 3; stream++) state->standard_streams[stream] = own_copy(stream);
  for (int other = 3; other < PROGRAM_DESCRIPTORS; other++) {
    if (kernel(fcntl, other, F_GETFD) >= 0) state->first_descriptors |= (uint64_t)1 << other;
  }
}

/* Takes a call's result too, which may be an error. */
static long touch(struct state *state, long descriptor) {
  require(descriptor < PROGRAM_DESCRIPTORS);
  if (descriptor >= 0) state->run.touched_descriptors |= (uint64_t)1 << descriptor;
  return descriptor;
}

#ifdef HARNESS_RUST
/* Rust's runtime reads it first of all, slowly, and only to word its message about an overflow of the stack. */
static int is_rusts_look_at_maps(struct state *state, const char *path) {
  return starts_with(path, "/proc/self/maps") && !state->had_asked_for_maps && !state->run.has_asked_for_maps++;
}
#endif

static long open_for_program(struct state *state, long folder, const char *path, long flags, long mode) {
#ifdef HARNESS_RUST
  if (is_rusts_look_at_maps(state, path)) return -ENOENT;
#endif
  /* It would tell of the resident, and not of the run. */
  require(!starts_with(path, "/proc/"));
  state->run.has_used_files |= (flags & (O_CREAT | O_WRONLY | O_RDWR)) != 0;
  return touch(state, kernel(openat, folder, path, flags, mode));
}

/* The harness takes the output to end at its file's offset, unless it hears that the program has done more than append. */
static void note_writing_elsewhere(struct state *state, int descriptor, int is_elsewhere) {
  state->run.has_used_files |= is_elsewhere && (kernel(fcntl, descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY;
}

static long control_for_program(struct state *state, int descriptor, long command, long argument) {
  if (command == F_DUPFD || command == F_DUPFD_CLOEXEC) {
    return touch(state, kernel(fcntl, descriptor, command, argument));
  }
  if (command == F_SETFD) return kernel(fcntl, touch(state, descriptor), command, argument);
  require(command == F_GETFD || command == F_GETFL);
  return kernel(fcntl, descriptor, command);
}

static long ioctl_for_program(struct state *state, int descriptor, unsigned command, long argument) {
  enum { TERMINAL_SETTINGS_2 = 0x802c542a };
  if (command == FIOCLEX || command == FIONCLEX) return kernel(ioctl, touch(state, descriptor), command);
  require(command == TCGETS || command == TERMINAL_SETTINGS_2 || command == TIOCGWINSZ || command == FIONREAD);
  return kernel(ioctl, descriptor, command, argument);
}

static void restore_descriptors(struct state *state) {
  state->run.needs_renewal |= (state->run.touched_descriptors & state->first_descriptors) != 0;
  for (uint64_t left = state->run.touched_descriptors; left; left &= left - 1) {
    int descriptor = __builtin_ctzll(left);
    if (descriptor < 3) {
      require(kernel(dup2, state->standard_streams[descriptor], descriptor) == descriptor);
    } else {
      kernel(close, descriptor);
    }
  }
}
