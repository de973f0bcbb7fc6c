/* Linked into the traced copy of a native program, whose compiler calls these functions at each block and each
 * comparison. The report goes to standard error as the program ends; search/probe.rs describes it. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/uio.h>

#ifdef HARNESS_PORTABLE
/* Places need only be the same in every run. No program has a gigabyte of code before this. */
static uintptr_t load_address(void) { return (uintptr_t)load_address - (1 << 30); }
#else
#include <elf.h>
/* A place is then an address as it stands in the file, which tells its line. */
extern const Elf64_Ehdr __executable_start;
static uintptr_t load_address(void) { return __executable_start.e_type == ET_DYN ? (uintptr_t)&__executable_start : 0; }
#endif

enum { MOST_SITES = 8192, SLOTS = 1 << 16, MOST_CASES = 4, LESS = 1, EQUAL = 2, GREATER = 4 };

struct site {
  int64_t place, count, outcomes, left, right;
};

static struct {
  char mark[16];
  int64_t is_cut_short, used;
  struct site sites[MOST_SITES];
} report;

/* Calls are more than four bytes apart, so only places that are 256 KiB apart share a slot. */
static uint16_t slots[SLOTS];
static struct site overflow;
static uint64_t steps;

__attribute__((destructor(101))) static void send_report(void) {
  __builtin_memcpy(report.mark, "\0harness-trace-1", sizeof report.mark);
  if (report.used > MOST_SITES) report.used = MOST_SITES;
  const char *rest = (const char *)&report, *end = (const char *)&report.sites[report.used];
  /* The program may have a `write` of its own. */
  for (long sent = 0; rest < end && sent >= 0; rest += sent) sent = writev(2, &(struct iovec){(void *)rest, end - rest}, 1);
}

static inline struct site *site_at(uintptr_t address) {
  uint16_t *slot = &slots[(address >> 2) % SLOTS];
  if (*slot) return &report.sites[*slot - 1];
  int64_t index = __atomic_fetch_add(&report.used, 1, __ATOMIC_RELAXED);
  if (index >= MOST_SITES) return &overflow;
  report.sites[index].place = address - load_address();
  *slot = index + 1;
  return &report.sites[index];
}

static inline uint64_t distance(int64_t a, int64_t b) { return a < b ? (uint64_t)b - a : (uint64_t)a - b; }

static inline void compare(uintptr_t address, int64_t left, int64_t right) {
  struct site *site = site_at(address);
  site->outcomes |= left < right ? LESS : left == right ? EQUAL : GREATER;
  /* Less one, equal sides are the furthest apart of all. */
  if (distance(left, right) - 1 < distance(site->left, site->right) - 1) site->left = left, site->right = right;
}

#define CALLER ((uintptr_t)__builtin_return_address(0))
#define COMPARISON(bytes, type)                                                            \
  void __sanitizer_cov_trace_cmp##bytes(type a, type b) { compare(CALLER, a, b); }         \
  void __sanitizer_cov_trace_const_cmp##bytes(type a, type b) { compare(CALLER, a, b); }

COMPARISON(1, int8_t)
COMPARISON(2, int16_t)
COMPARISON(4, int32_t)
COMPARISON(8, int64_t)

/* Of floating-point numbers, only the outcome is kept. */
void __sanitizer_cov_trace_cmpd(double a, double b) { site_at(CALLER)->outcomes |= a < b ? LESS : a == b ? EQUAL : GREATER; }
void __sanitizer_cov_trace_cmpf(float a, float b) { site_at(CALLER)->outcomes |= a < b ? LESS : a == b ? EQUAL : GREATER; }

/* Each case is a comparison of its own, filed under an address far from the code. */
void __sanitizer_cov_trace_switch(int64_t value, const int64_t *cases) {
  for (int64_t index = 0; index < cases[0] && index < MOST_CASES; index++)
    compare(CALLER + 4 * (SLOTS / 2 + index), value, cases[2 + index]);
}

void __sanitizer_cov_trace_pc(void) {
  site_at(CALLER)->count++;
  if (++steps > MOST_STEPS) {
    report.is_cut_short = 1;
    send_report();
    _Exit(0);
  }
}
