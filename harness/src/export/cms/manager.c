/* Linked into a testlib-style interactor to make it a CMS manager. That gets two FIFOs for arguments, finds the test in
 * input.txt, may write only output.txt, and reports as a checker does. It may not be allowed to fork. */
#include "linked.h"

#include <stdio.h>

static int score, message, exit_code;

/* The linker sends every call of exit here, also the one after main. */
void __real_exit(int code);
void __wrap_exit(int code) {
  exit_code = code;
  __real_exit(code);
}

/* A failed assertion refuses the solution. */
static void on_abort(int signal) {
  (void)signal;
  report(1, score, message);
}

/* It runs after all that the interactor does at its exit. */
__attribute__((destructor(101))) static void after_main(void) {
  fflush(NULL);
  report(exit_code == PANIC ? 1 : exit_code, score, message);
}

static void adapt(int argc, char **argv) {
  static char input[] = "input.txt", output[] = "output.txt";
  if (argc < 3) _exit(1);
  signal(SIGPIPE, SIG_IGN);
  signal(SIGABRT, on_abort);
  score = dup(1);
  message = dup(2);
  /* In the order in which the solution's sandbox opens their other ends. */
  if (dup2(open(argv[2], O_WRONLY), 1) < 0 || dup2(open(argv[1], O_RDONLY), 0) < 0) _exit(1);
  /* Contestants see the message, and the interactor's own may give the answer away. */
  dup2(open("/dev/null", O_WRONLY), 2);
  argv[1] = input;
  argv[2] = output;
}
