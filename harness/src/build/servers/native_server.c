/* Linked into the C, C++ and Rust programs that harness builds. With one of two variables set, the program stops before
 * any of its own initializers, and then stays resident or forks once per request. Each run starts as the program would.
 * Without them this does nothing. With HARNESS_PORTABLE it needs only POSIX, and must be linked before the program. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "protocol.h"
#ifdef HARNESS_RESIDENT
#include "resident/resident.c"
#endif
#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __cplusplus
#include <ios>
#endif

#ifdef HARNESS_PORTABLE
#define library_fork fork
static void note_cores(void) {}
static void leave_the_server(int socket) { (void)socket; }
#else
#include <sched.h>
#include <sys/syscall.h>

#ifdef __GLIBC__
extern pid_t library_fork(void) __asm__("__fork");
#else
#define library_fork fork
#endif

/* The server is kept to one core, but a program's threads must be able to race. */
static cpu_set_t cores;
static void note_cores(void) { sched_getaffinity(getppid(), sizeof cores, &cores); }

static void leave_the_server(int socket) {
  syscall(SYS_close, socket);
  syscall(SYS_sched_setaffinity, 0, sizeof cores, &cores);
}
#endif

/* Contest programs have their own `read`, `write`, `send` and `close`, which would take the place of the library's. */
static int transfers(int socket, void *bytes, size_t length, int is_sending) {
  struct iovec part = {bytes, length};
  struct msghdr message;
  memset(&message, 0, sizeof message);
  message.msg_iov = &part;
  message.msg_iovlen = 1;
  return (is_sending ? sendmsg(socket, &message, 0) : recvmsg(socket, &message, 0)) == (ssize_t)length;
}

static int take_socket(char **environment, const char *prefix) {
  for (; environment && *environment; environment++) {
    if (strncmp(*environment, prefix, strlen(prefix)) == 0) {
      /* Renamed, so that a copy that the program starts is no server. */
      **environment = '_';
      return atoi(*environment + strlen(prefix));
    }
  }
  return -1;
}

/* Forks inherit it. Only the soft limit is set, so that it can be raised again. */
static void limit_cpu(uint32_t seconds) {
  static uint32_t present;
  struct rlimit limit;
  if (present == seconds || getrlimit(RLIMIT_CPU, &limit) != 0) return;
  limit.rlim_cur = present = seconds;
  setrlimit(RLIMIT_CPU, &limit);
}

static const char mark[] = "{the-seed}";

static void place_seed(char *word, const char *digits) {
  size_t length = strlen(digits);
  while ((word = strstr(word, mark))) {
    const char *rest = word + sizeof mark - 1;
    memcpy(word, digits, length);
    memmove(word + length, rest, strlen(rest) + 1);
  }
}

/* Returns only in a fork, with the digits of its seed. */
static const char *fork_for_each_run(int socket) {
  static struct request request;
  note_cores();
  while (transfers(socket, &request, sizeof request, 0)) {
    if (request.kind == 'Q') _exit(RESTART_CODE);
    limit_cpu(request.cpu_seconds);
    pid_t child = library_fork();
    if (child == 0) {
      leave_the_server(socket);
      return request.seed;
    }
    int status = 0;
    struct rusage usage;
    memset(&usage, 0, sizeof usage);
    if (child < 0 || wait4(child, &status, 0, &usage) < 0) status = -errno;
    int has_strays = wait4(-1, NULL, WNOHANG, NULL) >= 0;
    struct reply reply = {status, microseconds(usage.ru_utime) + microseconds(usage.ru_stime), usage.ru_maxrss,
                          has_strays ? NOTE_SPENT : 0};
    if (!transfers(socket, &reply, sizeof reply, 1)) break;
  }
  _exit(1);
}

#ifdef HARNESS_RESIDENT
/* A run-up that takes less costs a run little, and may as well be made anew. One that has a seed must be. */
static int dear_microseconds(int argc, char **argv) {
  for (int index = 1; index < argc; index++) {
    if (strstr(argv[index], mark)) return 0;
  }
  return 3000;
}
#endif

static void serve(int argc, char **argv, char **environment) {
  int socket = take_socket(environment, "HARNESS_FORK_SOCKET_4="), forks = socket >= 0;
#ifdef HARNESS_RESIDENT
  if (!forks) socket = take_socket(environment, "HARNESS_RESIDENT_SOCKET_4=");
#endif
  if (socket < 0) return;
#if defined __cplusplus && defined HARNESS_STATIC
  /* The standard streams and their locale are set up once here, and not in every run. */
  { std::ios_base::Init streams; }
#endif
  const char *seed = forks ? fork_for_each_run(socket) : "";
#ifdef HARNESS_RESIDENT
  if (!forks) seed = harness_stay_resident(socket, dear_microseconds(argc, argv));
#endif
  for (int index = 1; *seed && index < argc; index++) place_seed(argv[index], seed);
  errno = 0;
}

#ifdef HARNESS_PORTABLE
/* The loaders of glibc, macOS and the BSDs give a constructor the arguments of `main`. A mutant reads its number in a
 * constructor of this priority, the highest; of two such, and wherever priorities do not count, the first linked runs first. */
__attribute__((constructor(101))) static void before_initializers(int argc, char **argv, char **environment) {
  serve(argc, argv, environment);
}
#else
__attribute__((section(".preinit_array"), used)) static void (*before_initializers)(int, char **, char **) = serve;
#endif
