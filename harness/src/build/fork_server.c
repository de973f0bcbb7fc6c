/* Linked into the C, C++ and Rust programs that harness builds. With HARNESS_FORK_SOCKET_3 set, the program stops
 * before any of its own initializers and forks once per request; each child then starts as the program would.
 * Without the variable this does nothing. The messages are described in exec/process/protocol.rs. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <errno.h>
#include <sched.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __cplusplus
#include <ios>
#endif

enum { RESTART_CODE = 75, CPU_SECONDS_AT = 28 };

/* Contest programs have their own `read`, `write` and `close`, so the system is called by number. */
#ifdef __GLIBC__
extern pid_t library_fork(void) __asm__("__fork");
#else
#define library_fork fork
#endif

static int take_socket(char **environment) {
  static const char prefix[] = "HARNESS_FORK_SOCKET_3=";
  for (; environment && *environment; environment++) {
    if (strncmp(*environment, prefix, sizeof prefix - 1) == 0) {
      /* Renamed, so that a copy that the program starts is no server. */
      **environment = '_';
      return atoi(*environment + sizeof prefix - 1);
    }
  }
  return -1;
}

static int64_t microseconds(struct timeval time) { return (int64_t)time.tv_sec * 1000000 + time.tv_usec; }

/* Forks inherit it. Only the soft limit is set, so that it can be raised again. */
static void limit_cpu(const char *request) {
  static uint32_t present;
  struct rlimit limit;
  if (memcmp(&present, request + CPU_SECONDS_AT, sizeof present) == 0 || getrlimit(RLIMIT_CPU, &limit) != 0) return;
  memcpy(&present, request + CPU_SECONDS_AT, sizeof present);
  limit.rlim_cur = present;
  setrlimit(RLIMIT_CPU, &limit);
}

static void place_seed(char *word, const char *digits) {
  static const char mark[] = "{the-seed}";
  size_t length = strlen(digits);
  while ((word = strstr(word, mark))) {
    const char *rest = word + sizeof mark - 1;
    memcpy(word, digits, length);
    memmove(word + length, rest, strlen(rest) + 1);
  }
}

static void serve(int argc, char **argv, char **environment) {
  static char request[33];
  int socket = take_socket(environment);
  if (socket < 0) return;
  /* The server is kept to one core, but a program's threads must be able to race. */
  static cpu_set_t cores;
  sched_getaffinity(getppid(), sizeof cores, &cores);
#if defined __cplusplus && defined HARNESS_STATIC
  /* The standard streams and their locale are set up once here, and not in every child. */
  { std::ios_base::Init streams; }
#endif
  while (syscall(SYS_read, socket, request, 32) == 32) {
    if (request[0] == 'Q') _exit(RESTART_CODE);
    limit_cpu(request);
    pid_t child = library_fork();
    if (child == 0) {
      syscall(SYS_close, socket);
      syscall(SYS_sched_setaffinity, 0, sizeof cores, &cores);
      for (int index = 1; request[1] && index < argc; index++) place_seed(argv[index], request + 1);
      errno = 0;
      return;
    }
    int status = 0;
    struct rusage usage;
    memset(&usage, 0, sizeof usage);
    if (child < 0 || syscall(SYS_wait4, child, &status, 0, &usage) < 0) status = -errno;
    int64_t reply[4] = {status, microseconds(usage.ru_utime) + microseconds(usage.ru_stime), usage.ru_maxrss,
                        syscall(SYS_wait4, -1, NULL, WNOHANG, NULL) >= 0};
    if (syscall(SYS_write, socket, reply, sizeof reply) != (long)sizeof reply) break;
  }
  _exit(1);
}

__attribute__((section(".preinit_array"), used)) static void (*before_initializers)(int, char **, char **) = serve;
