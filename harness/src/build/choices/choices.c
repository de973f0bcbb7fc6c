/* Linked into the traced copy of a C or C++ generator. It takes the values to draw from the start of standard input,
 * and reports those that were drawn on standard error; search/choices.rs describes both. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_FRAMES = 16 };

struct fed {
  uint64_t place, value;
};

struct drawn {
  uint64_t place, most, value;
};

static struct {
  uint64_t draws_its_own, calm_draws, state, most_draws, count;
} feed;

static struct fed *fed;
/* For the first value of each place, how many of that place's have been taken. */
static uint32_t *taken;
static struct drawn *drawn;
static uint64_t draws, draws_beyond;

/* Set while a library draws on behalf of a call that is traced as a whole. */
int harness_is_muted;

#ifdef HARNESS_PORTABLE
#include <dlfcn.h>
/* The program's code lies near this file's, and that of the shared libraries far away. */
#define CODE_START ((uintptr_t)allocated - (16 << 20))
#define CODE_END ((uintptr_t)allocated + (16 << 20))
#else
extern const char __executable_start, etext;
#define CODE_START ((uintptr_t)&__executable_start)
#define CODE_END ((uintptr_t)&etext)
#endif

/* The first environment lies above every frame. */
extern char **environ;
static void *const *stack_end;

static void *allocated(size_t count, size_t size) {
  void *memory = calloc(count + 1, size);
  if (!memory) _exit(1);
  return memory;
}

static void receive(void *into, size_t bytes) {
  for (ssize_t got = 0; bytes > 0; into = (char *)into + got, bytes -= got)
    if ((got = read(0, into, bytes)) <= 0) _exit(1);
}

static void send(const void *from, size_t bytes) {
  for (ssize_t sent = 0; bytes > 0; from = (const char *)from + sent, bytes -= sent)
    if ((sent = write(2, from, bytes)) <= 0) _exit(1);
}

/* Before the program's own initializers, which may draw, or read the seed that follows. */
__attribute__((constructor(200))) static void start(void) {
  if (drawn) return;
  stack_end = (void *const *)environ;
  receive(&feed, sizeof feed);
  fed = allocated(feed.count, sizeof *fed);
  taken = allocated(feed.count, sizeof *taken);
  drawn = malloc(feed.most_draws * sizeof *drawn);
  if (!drawn) _exit(1);
  receive(fed, feed.count * sizeof *fed);
}

__attribute__((destructor(200))) static void report(void) {
  send("\0harness-drawn-1", 16);
  send(&draws, sizeof draws);
  send(drawn, draws * sizeof *drawn);
}

/* The copy keeps its frame pointers. The C library does not, so each link is checked before it is followed. */
static uint64_t place_of(void *const *frame) {
  uint64_t place = 0;
  for (int depth = 0; depth < MOST_FRAMES; depth++) {
    uintptr_t caller = (uintptr_t)frame[1];
    if (caller < CODE_START || caller >= CODE_END) break;
    place = (place ^ (uint64_t)(caller - CODE_START)) * 0x9e3779b97f4a7c15u;
    void *const *outer = frame[0];
    if (outer <= frame || outer + 2 > stack_end || (uintptr_t)outer % sizeof outer) break;
    frame = outer;
  }
  return place;
}

static uint64_t beyond(uint64_t most) {
  if (draws_beyond < feed.calm_draws && draws_beyond < most) most = draws_beyond;
  draws_beyond++;
  feed.state = feed.state * 6364136223846793005u + 1442695040888963407u;
  uint64_t bits = feed.state ^ feed.state >> 32;
  return most == UINT64_MAX ? bits : bits % (most + 1);
}

static uint64_t next_of(uint64_t place, uint64_t most) {
  uint64_t first = 0;
  for (uint64_t end = feed.count; first < end;) {
    uint64_t middle = first + (end - first) / 2;
    if (fed[middle].place < place) first = middle + 1;
    else end = middle;
  }
  uint64_t at = first + taken[first];
  if (at >= feed.count || fed[at].place != place) return beyond(most);
  taken[first]++;
  return fed[at].value < most ? fed[at].value : most;
}

/* A value from 0 to `most`, where the program by itself has drawn `own`. */
__attribute__((noinline)) unsigned long long harness_choose(unsigned long long most, unsigned long long own) {
  if (harness_is_muted) return own;
  /* Where priorities do not count, an initializer of the program may draw first. */
  start();
  if (draws == feed.most_draws) _exit(1);
  uint64_t place = place_of(__builtin_frame_address(0));
  uint64_t value = feed.draws_its_own ? own : next_of(place, most);
  drawn[draws++] = (struct drawn){place, most, value};
  return value;
}

#ifdef HARNESS_PORTABLE
/* These take the place of the library's, unless the program has its own. */
__attribute__((weak)) int rand(void) {
  static int (*real)(void);
  if (!real) real = (int (*)(void))dlsym(RTLD_NEXT, "rand");
  return (int)harness_choose(RAND_MAX, real());
}

__attribute__((weak)) long random(void) {
  static long (*real)(void);
  if (!real) real = (long (*)(void))dlsym(RTLD_NEXT, "random");
  return (long)harness_choose(INT32_MAX, real());
}
#else
int __real_rand(void);
long __real_random(void);

int __wrap_rand(void) { return (int)harness_choose(RAND_MAX, __real_rand()); }
long __wrap_random(void) { return (long)harness_choose(INT32_MAX, __real_random()); }
#endif
