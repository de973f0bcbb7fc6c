/* Linked into a checker for testlib, or with KATTIS one for Kattis, to make it a CMS one. CMS passes the input, the answer
 * and the output, and wants a score on standard output and a message on standard error, where they have an exit code. */
#include "linked.h"

#define IS_THE_CHECKER (-1)
#define CRASHED (-2)
#define OBJECTS (-3)

/* Returns twice: in a child that goes on as the checker, and then with that one's exit code. */
static int ask(void) {
  int status;
  pid_t checker = fork();
  if (checker == 0) {
    int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, 1);
    dup2(nowhere, 2);
    return IS_THE_CHECKER;
  }
  if (checker < 0 || waitpid(checker, &status, 0) < 0) _exit(1);
  if (WIFEXITED(status)) return WEXITSTATUS(status) == PANIC ? OBJECTS : WEXITSTATUS(status);
  return WTERMSIG(status) == SIGABRT ? OBJECTS : CRASHED;
}

static void adapt(int argc, char **argv) {
  if (argc < 4) _exit(1);
#ifdef KATTIS
  static char feedback[] = "./";
  if (dup2(open(argv[3], O_RDONLY), 0) < 0) _exit(1);
  argv[3] = feedback;
  int code = ask();
  if (code == IS_THE_CHECKER) return;
  if (code != 42 && code != 43) _exit(1);
  code -= 42;
#else
  char *answer = argv[2];
  argv[2] = argv[3];
  argv[3] = answer;
  int code = ask();
  if (code == OBJECTS) {
    /* A failed assertion refuses the output, unless the answer itself does no better. */
    argv[2] = answer;
    code = ask();
    if (code != IS_THE_CHECKER) code = code == 0 ? 1 : CRASHED;
  }
  if (code == IS_THE_CHECKER) return;
#endif
  report(code, 1, 2);
}
