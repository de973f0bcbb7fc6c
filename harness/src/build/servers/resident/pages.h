/* Saves the program's memory, and puts it back.
 *
 * A child shares each page with its parent until it writes there, and /proc/self/pagemap tells which pages it has
 * alone. Those are warm, and are restored after every run. A page turns warm only by a fault, so while the count of
 * faults stands still, nothing needs to be looked up. That holds whether the program or the kernel did the writing. */
#pragma once
#include "state.h"
#include <errno.h>
#include <fcntl.h>

#define PAGE_PRESENT ((uint64_t)1 << 63)
#define PAGE_SWAPPED ((uint64_t)1 << 62)
#define PAGE_OF_A_FILE ((uint64_t)1 << 61)
#define PAGE_EXCLUSIVE ((uint64_t)1 << 56)

/* A page fault costs about twenty restores. Pages that runs leave unchanged are dropped once they have cost more. */
enum { MOST_IDLE_RESTORES = 256 };

/* Reads the entries from an address on, as many as fit, and gives their number. */
static size_t look_up(struct state *state, uintptr_t from, uintptr_t end) {
  size_t pages = (end - from) / PAGE < SCAN_PAGES ? (end - from) / PAGE : (size_t)SCAN_PAGES;
  require(kernel(pread64, state->pagemap, state->scan, pages * 8, from / PAGE * 8) == (long)pages * 8);
  return pages;
}

static void save_region(struct state *state, uintptr_t start, uintptr_t end, int is_of_a_file) {
  require(state->region_count < MOST_REGIONS);
  struct region *region = &state->regions[state->region_count++];
  /* Shared, so that a child's size counts only the copies that it needs. */
  region->saved = (char *)map_apart(end - start + (end - start) / PAGE, MAP_SHARED);
  require(region->saved != 0);
  region->start = start, region->end = end, region->is_saved = region->saved + (end - start);
  for (uintptr_t page = start; page < end;) {
    size_t pages = look_up(state, page, end);
    for (size_t index = 0; index < pages; index++, page += PAGE) {
      if (!is_of_a_file && !(state->scan[index] & (PAGE_PRESENT | PAGE_SWAPPED))) continue;
      copy(region->saved + (page - start), (char *)page, PAGE);
      region->is_saved[(page - start) / PAGE] = 1;
    }
  }
}

static uintptr_t take_hex(const char **text) {
  uintptr_t number = 0;
  for (char digit; (digit = *(*text)++) >= '0' && digit != ':';) {
    number = number * 16 + (digit <= '9' ? digit - '0' : digit - 'a' + 10);
  }
  return number;
}

/* A line of /proc/self/maps begins as in `5000-7000 rw-p 00000000 08:01 1234`. */
static void save_mapping(struct state *state, const char *line) {
  uintptr_t start = take_hex(&line), end = take_hex(&line);
  int is_writable = line[1] == 'w', is_private = line[3] == 'p';
  if (!is_writable || start == (uintptr_t)state) return;
  require(is_private);
  line += sizeof "rw-p";
  for (int skipped = 0; skipped < 3; skipped++) take_hex(&line);
  int has_inode = take_hex(&line) != 0;
  save_region(state, start, end, has_inode);
  if (start <= state->stack_bottom && state->stack_bottom < end) {
    state->stack_bottom = state->scanned_stack_bottom = start;
  }
}

static void forget_region_at(struct state *state, uintptr_t start) {
  for (struct region *region = state->regions; region < state->regions + state->region_count; region++) {
    if (region->start == start) clear(region->is_saved, (region->end - region->start) / PAGE);
  }
}

/* Pages that a fork would wipe begin each run as zeros. They hold what no two processes may share, such as the key of
 * the C library's `getrandom`. In /proc/self/smaps a mapping's line is followed by others that begin with a capital.
 * `VmFlags` among them has `wf` after MADV_WIPEONFORK, and for MAP_DROPPABLE. */
static void forget_wiped_regions(struct state *state) {
  char *text = (char *)state->warm, line[256];
  size_t length = 0;
  uintptr_t start = 0;
  long file = kernel(open, "/proc/self/smaps", O_RDONLY), got;
  while ((got = kernel(read, file, text, sizeof state->warm)) > 0) {
    for (const char *next = text; next < text + got; next++) {
      if (*next != '\n') {
        if (length < sizeof line - 1) line[length++] = *next;
        continue;
      }
      line[length] = 0, length = 0;
      const char *rest = line;
      if (*line < 'A' || *line > 'Z') start = take_hex(&rest);
      if (!starts_with(line, "VmFlags:")) continue;
      for (; *rest; rest++) {
        if (starts_with(rest, " wf")) forget_region_at(state, start);
      }
    }
  }
  kernel(close, file);
  require(got == 0);
}

/* `stack_bottom` is to hold any address in the stack. */
static void save_memory(struct state *state) {
  /* The list of warm pages is still empty, and lends its room. */
  char *maps = (char *)state->warm;
  long file = kernel(open, "/proc/self/maps", O_RDONLY), length = 0, got;
  while ((got = kernel(read, file, maps + length, sizeof state->warm - length)) > 0) length += got;
  kernel(close, file);
  require(got == 0 && length < (long)sizeof state->warm);
  for (char *line = maps; line < maps + length; line++) {
    save_mapping(state, line);
    while (*line != '\n') line++;
  }
  require(state->scanned_stack_bottom != 0);
  forget_wiped_regions(state);
}

static int is_written(uint64_t entry) {
  const uint64_t alone = PAGE_PRESENT | PAGE_EXCLUSIVE;
  return (entry & PAGE_SWAPPED) || (entry & (alone | PAGE_OF_A_FILE)) == alone;
}

/* Without a region, the pages began as zeros. Gives 0 if there are too many. */
static int list_warm(struct state *state, uintptr_t start, uintptr_t end, const struct region *region) {
  for (uintptr_t page = start; page < end;) {
    size_t pages = look_up(state, page, end);
    for (size_t index = 0; index < pages; index++, page += PAGE) {
      if (!is_written(state->scan[index])) continue;
      if (state->warm_count == MOST_WARM_PAGES) return 0;
      int is_saved = region && region->is_saved[(page - start) / PAGE];
      struct warm_page *warm = &state->warm[state->warm_count++];
      warm->page = (char *)page;
      warm->original = is_saved ? region->saved + (page - start) : state->zeros;
      state->grown_count += !is_saved;
    }
  }
  return 1;
}

/* The stack has no holes, so its new end is found by steps that double, and then halve. */
static void follow_stack(struct state *state) {
  size_t step = PAGE;
  int is_doubling = 1;
  while (step >= PAGE) {
    int is_mapped = kernel(msync, state->scanned_stack_bottom - step, step, MS_ASYNC) != -ENOMEM;
    if (is_mapped) state->scanned_stack_bottom -= step;
    is_doubling &= is_mapped;
    step = is_doubling ? step * 2 : step / 2;
  }
}

/* Gives 0 if there are too many. */
static int find_warm_pages(struct state *state, long faults) {
  if (faults == state->scanned_faults) return 1;
  state->scanned_faults = faults;
  state->warm_count = state->grown_count = 0;
  for (const struct region *region = state->regions; region < state->regions + state->region_count; region++) {
    if (!list_warm(state, region->start, region->end, region)) return 0;
  }
  follow_stack(state);
  return list_warm(state, state->scanned_stack_bottom, state->stack_bottom, 0) &&
         list_warm(state, state->heap.start, state->heap.reach, 0) &&
         list_warm(state, state->mappings.start, state->mappings.reach, 0);
}

typedef uint64_t lane __attribute__((vector_size(16), may_alias));

/* Gives whether it had changed. */
static inline int restore_page(char *page, const char *original) {
  enum { LANES_AT_ONCE = 16 };
  const lane *from = (const lane *)original;
  for (lane *to = (lane *)page; to < (lane *)(page + PAGE); to += LANES_AT_ONCE, from += LANES_AT_ONCE) {
    lane difference = {0, 0};
#pragma GCC unroll 16
    for (int index = 0; index < LANES_AT_ONCE; index++) difference |= to[index] ^ from[index];
    if (difference[0] | difference[1]) {
      copy(to, from, page + PAGE - (char *)to);
      return 1;
    }
  }
  return 0;
}

static inline int was_out_of_reach(const struct arena *arena, const char *page) {
  return arena->used <= (uintptr_t)page && (uintptr_t)page < arena->end;
}

/* Gives the number of grown pages that this run did not change. */
static int restore_memory(struct state *state) {
  int unchanged_grown = 0;
  for (const struct warm_page *warm = state->warm; warm < state->warm + state->warm_count; warm++) {
    int is_closed = was_out_of_reach(&state->heap, warm->page) || was_out_of_reach(&state->mappings, warm->page);
    if (!is_closed && restore_page(warm->page, warm->original)) continue;
    unchanged_grown += warm->original == state->zeros;
    state->idle_restores++;
  }
  return unchanged_grown;
}

static int has_gone_cold(const struct state *state) {
  /* A new child costs about as much as this many faults. */
  enum { FORK_IN_FAULTS = 1024 };
  return state->idle_restores > (long)MOST_IDLE_RESTORES * (state->warm_count + FORK_IN_FAULTS);
}

/* Some sandboxes imitate Linux without its counts or its page map. There, nothing would ever be restored. */
static void prove_that_writes_are_seen(struct state *state) {
  volatile char *page = (volatile char *)map_memory(0, PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE);
  struct rusage before, after;
  require(page && kernel(getrusage, RUSAGE_SELF, &before) == 0);
  *page = 1;
  kernel(getrusage, RUSAGE_SELF, &after);
  look_up(state, (uintptr_t)page, (uintptr_t)page + PAGE);
  require(after.ru_minflt > before.ru_minflt && is_written(state->scan[0]));
  kernel(munmap, page, PAGE);
}
