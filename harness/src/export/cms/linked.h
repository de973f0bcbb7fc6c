/* What the code that is linked into a checker or a manager for CMS has in common. It may be compiled for one C library
 * and linked with another, so it calls only what all of them have. */
#undef _FORTIFY_SOURCE
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* How a Rust program ends on a failed assertion. */
#define PANIC 101

extern char **environ;

static void adapt(int argc, char **argv);

/* Only glibc passes the arguments to a constructor. Linux puts them before the environment, and their count first. */
__attribute__((constructor(101))) static void before_main(void) {
  long count = 0;
  while ((long)environ[-2 - count] != count) count++;
  adapt((int)count, environ - 1 - count);
}

static void say(int descriptor, const char *text) {
  if (write(descriptor, text, strlen(text)) < 0) _exit(1);
}

/* By testlib's exit code. Any but these is the program's own fault, and no score. */
static void report(int code, int score, int message) {
  if (code != 0 && code != 1 && code != 2 && code != 4 && code != 7 && code != 8) _exit(1);
  say(score, code ? "0.0\n" : "1.0\n");
  say(message, code ? "translate:wrong\n" : "translate:success\n");
  _exit(0);
}
