/* The memory that a run asks for. It comes from reserved addresses, which are opened for the run and closed after it,
 * so that their pages stay warm, and yet a run crashes on what it was not given. */
#pragma once
#include "state.h"
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>

#define HEAP_BYTES (2048 * MIB)
#define MAPPINGS_BYTES (16384 * MIB)
/* So much freed memory is kept warm. The rest really goes back to the system, as the run's peak must not count it. */
#define LARGE_BLOCK (8 * MIB)
/* Linux puts blocks in another order. An index that strays from one must crash here, so that a real process decides. */
#define GAP_BETWEEN_BLOCKS (4 * MIB)
enum { READ_WRITE = PROT_READ | PROT_WRITE, DROPPABLE = 8 };

static void reserve(struct arena *arena, uintptr_t address, size_t bytes) {
  arena->start = arena->used = arena->reach = map_memory(address, bytes, PROT_NONE, MAP_PRIVATE);
  arena->end = arena->start + bytes;
  require(arena->start && (!address || arena->start == address));
}

static void reserve_arenas(struct state *state) {
  state->first_break = kernel(brk, 0);
  reserve(&state->heap, whole_pages(state->first_break), HEAP_BYTES);
  reserve(&state->mappings, 0, MAPPINGS_BYTES);
}

static void protect(uintptr_t start, uintptr_t end, long access) {
  if (start < end) require(kernel(mprotect, start, end - start, access) == 0);
}

static void use_up_to(struct arena *arena, uintptr_t end) {
  if (end > arena->used) arena->used = end;
  if (end > arena->reach) arena->reach = end;
}

static long release(struct run *run, uintptr_t start, uintptr_t end) {
  run->has_released_pages = 1;
  return kernel(madvise, start, end - start, MADV_DONTNEED);
}

static void give_back(struct run *run, uintptr_t start, uintptr_t end) {
  protect(start, end, PROT_NONE);
  run->kept_bytes += end - start;
  if (run->kept_bytes > LARGE_BLOCK) release(run, start, end);
}

static long set_break(struct state *state, uintptr_t wanted) {
  struct run *run = &state->run;
  if (wanted < state->first_break) return run->program_break;
  require(wanted <= state->heap.end);
  uintptr_t old_end = whole_pages(run->program_break), new_end = whole_pages(wanted);
  if (new_end < old_end) {
    give_back(&state->run, new_end, old_end);
  } else {
    protect(old_end, new_end, READ_WRITE);
    uintptr_t reused_end = new_end < state->heap.used ? new_end : state->heap.used;
    if (old_end < reused_end) release(run, old_end, reused_end);
    use_up_to(&state->heap, new_end);
  }
  return run->program_break = wanted;
}

/* Addresses are never given twice in a run, so new memory always holds zeros. */
static uintptr_t take_addresses(struct state *state, size_t bytes) {
  uintptr_t start = state->mappings.used + GAP_BETWEEN_BLOCKS;
  require(bytes > 0 && start < state->mappings.end && bytes < state->mappings.end - start);
  use_up_to(&state->mappings, start + whole_pages(bytes));
  return start;
}

/* Fast readers map their input. They get a copy. */
static long map_file(struct state *state, size_t bytes, long access, int file, long offset) {
  struct stat status;
  require(kernel(fstat, file, &status) == 0 && S_ISREG(status.st_mode) && offset == 0);
  uintptr_t start = take_addresses(state, bytes);
  size_t filled = whole_pages(bytes < (size_t)status.st_size ? bytes : (size_t)status.st_size);
  require(filled < LARGE_BLOCK);
  protect(start, start + filled, READ_WRITE);
  require(kernel(pread64, file, start, filled, 0) >= 0);
  protect(start, start + filled, access);
  return start;
}

static long map_for_program(struct state *state, size_t bytes, long access, long flags, int file, long offset) {
  /* As older kernels say. The C library then asks the kernel for its random numbers, and keeps no state. */
  if ((flags & MAP_TYPE) == DROPPABLE) return -EINVAL;
  require(!(flags & ~(MAP_TYPE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK | MAP_POPULATE)));
  int is_private = (flags & MAP_TYPE) == MAP_PRIVATE;
  if (!(flags & MAP_ANONYMOUS)) {
    require(is_private || (file == 0 && access == PROT_READ));
    return map_file(state, bytes, access, file, offset);
  }
  require(is_private && !(flags & MAP_POPULATE));
  uintptr_t start = take_addresses(state, bytes);
  protect(start, start + whole_pages(bytes), access);
  return start;
}

static int is_given(const struct state *state, uintptr_t start, size_t bytes) {
  const struct arena *arena = &state->mappings;
  return start % PAGE == 0 && arena->start <= start && start <= arena->used && bytes <= arena->used - start;
}

/* A program may free what it had at the start. That stays where it is, for the next run. A stack has a guard page. */
static int is_saved_memory(const struct state *state, uintptr_t start, size_t bytes) {
  for (const struct region *region = state->regions; region < state->regions + state->region_count; region++) {
    if (region->start - PAGE <= start && start < region->end && bytes <= region->end - start) return 1;
  }
  return 0;
}

static long unmap_for_program(struct state *state, uintptr_t start, size_t bytes) {
  if (is_given(state, start, bytes)) {
    give_back(&state->run, start, start + whole_pages(bytes));
  } else {
    require(bytes == 0 || is_saved_memory(state, start, bytes));
  }
  return 0;
}

static long remap_for_program(struct state *state, uintptr_t start, size_t old_bytes, size_t new_bytes, long flags) {
  require(flags == MREMAP_MAYMOVE && new_bytes > 0);
  old_bytes = whole_pages(old_bytes), new_bytes = whole_pages(new_bytes);
  if (new_bytes <= old_bytes) {
    unmap_for_program(state, start + new_bytes, old_bytes - new_bytes);
    return start;
  }
  if (is_given(state, start, old_bytes) && start + old_bytes == state->mappings.used) {
    require(new_bytes < state->mappings.end - start);
    use_up_to(&state->mappings, start + new_bytes);
    protect(start + old_bytes, start + new_bytes, READ_WRITE);
    return start;
  }
  /* The kernel would move the pages. A large copy would double the run's memory. */
  require(old_bytes < LARGE_BLOCK);
  uintptr_t moved = map_for_program(state, new_bytes, READ_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  copy((void *)moved, (void *)start, old_bytes);
  unmap_for_program(state, start, old_bytes);
  return moved;
}

static long protect_for_program(struct state *state, uintptr_t start, size_t bytes, long access) {
  require(is_given(state, start, bytes));
  return kernel(mprotect, start, bytes, access);
}

static long advise_for_program(struct state *state, uintptr_t start, size_t bytes, long advice) {
  int is_a_hint = advice <= MADV_WILLNEED || advice == MADV_HUGEPAGE || advice == MADV_NOHUGEPAGE;
  if (is_a_hint) return 0;
  require((advice == MADV_DONTNEED || advice == MADV_FREE) && is_given(state, start, bytes));
  return release(&state->run, start, start + bytes);
}

/* So that all that the run has used can be restored. */
static void open_arenas(struct state *state) {
  protect(whole_pages(state->run.program_break), state->heap.used, READ_WRITE);
  protect(state->mappings.start, state->mappings.used, READ_WRITE);
}

static void close_arena(struct arena *arena) {
  protect(arena->start, arena->used, PROT_NONE);
  arena->used = arena->start;
}
