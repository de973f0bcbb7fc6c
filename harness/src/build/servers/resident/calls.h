/* Which system calls a run may make. A few change nothing that outlasts it, and go straight to the kernel. Every other
 * one is trapped, and is carried out here in a way that can be undone, or else the run is declined before it. */
#pragma once
#include "arenas.h"
#include "descriptors.h"
#include "process.h"
#include "signals.h"
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>

/* Newer than some systems' headers. */
enum { CALL_STATX = 332, CALL_RSEQ = 334, CALL_CLONE3 = 435 };

/* The commonest first. */
static const unsigned short HARMLESS_CALLS[] = {
    SYS_read,            SYS_write,        SYS_newfstatat, SYS_fstat,     SYS_writev,   SYS_readv,
    SYS_pread64,         SYS_getrandom,    SYS_futex,      SYS_poll,      CALL_STATX,   SYS_stat,
    SYS_lstat,           SYS_access,       SYS_faccessat,  SYS_getcwd,    SYS_readlink, SYS_getdents64,
    SYS_fsync,           SYS_sendfile,     SYS_time,       SYS_nanosleep, SYS_pselect6, SYS_gettimeofday,
    SYS_clock_nanosleep, SYS_clock_getres, SYS_uname,      SYS_sysinfo,   SYS_getuid,   SYS_geteuid,
    SYS_getgid,          SYS_getegid,      SYS_gettid,     SYS_getppid,   SYS_getcpu,   SYS_sched_yield,
    SYS_set_robust_list, CALL_RSEQ,
};

static void add_rule(struct sock_fprog *program, int code, uint32_t value, int skip_if_so, int skip_if_not) {
  struct sock_filter *rule = &program->filter[program->len++];
  rule->code = code, rule->k = value, rule->jt = skip_if_so, rule->jf = skip_if_not;
}

static void trap_other_calls(void) {
  enum { HARMLESS = sizeof HARMLESS_CALLS / sizeof *HARMLESS_CALLS, RULES = HARMLESS + 13 };
  enum { TRAP = RULES - 2, ALLOW = RULES - 1, LOAD = BPF_LD | BPF_W | BPF_ABS, IF_EQUAL = BPF_JMP | BPF_JEQ | BPF_K };
  const uint32_t caller = offsetof(struct seccomp_data, instruction_pointer);
  struct sock_filter rules[RULES];
  struct sock_fprog program = {0, rules};
#define TO(rule) ((rule) - program.len - 1)
  add_rule(&program, LOAD, offsetof(struct seccomp_data, arch), 0, 0);
  add_rule(&program, IF_EQUAL, AUDIT_ARCH_X86_64, 0, TO(TRAP));
  add_rule(&program, LOAD, offsetof(struct seccomp_data, nr), 0, 0);
  for (int index = 0; index < HARMLESS; index++) add_rule(&program, IF_EQUAL, HARMLESS_CALLS[index], TO(ALLOW), 0);
  /* Every C program seeks in its input as it exits. */
  add_rule(&program, IF_EQUAL, SYS_lseek, 0, 2);
  add_rule(&program, LOAD, offsetof(struct seccomp_data, args), 0, 0);
  add_rule(&program, IF_EQUAL, 0, TO(ALLOW), 0);
  add_rule(&program, LOAD, caller + 4, 0, 0);
  add_rule(&program, IF_EQUAL, (uintptr_t)gate >> 32, 0, TO(TRAP));
  add_rule(&program, LOAD, caller, 0, 0);
  add_rule(&program, BPF_ALU | BPF_AND | BPF_K, -GATE_BYTES, 0, 0);
  add_rule(&program, IF_EQUAL, (uintptr_t)gate, TO(ALLOW), TO(TRAP));
#undef TO
  add_rule(&program, BPF_RET | BPF_K, SECCOMP_RET_TRAP, 0, 0);
  add_rule(&program, BPF_RET | BPF_K, SECCOMP_RET_ALLOW, 0, 0);
  require(kernel(prctl, PR_SET_NO_NEW_PRIVS, 1) == 0);
  /* Without the flag, older kernels slow the program down to guard it against speculation. */
  require(kernel(seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, &program) == 0);
}

/* Gives what the call is to return. */
static long carry_out(struct state *state, long call, greg_t *registers) {
  long a = registers[REG_RDI], b = registers[REG_RSI], c = registers[REG_RDX], d = registers[REG_R10];
  switch (call) {
  case SYS_brk: return set_break(state, a);
  case SYS_mmap: return map_for_program(state, b, c, d, registers[REG_R8], registers[REG_R9]);
  case SYS_munmap: return unmap_for_program(state, a, b);
  case SYS_mremap: return remap_for_program(state, a, b, c, d);
  case SYS_mprotect: return protect_for_program(state, a, b, c);
  case SYS_madvise: return advise_for_program(state, a, b, c);

  case SYS_open: return open_for_program(state, AT_FDCWD, (const char *)a, b, c);
  case SYS_openat: return open_for_program(state, a, (const char *)b, c, d);
  case SYS_close: return kernel(close, touch(state, (int)a));
  case SYS_dup: return touch(state, kernel(dup, a));
  case SYS_dup2: return kernel(dup2, a, touch(state, (int)b));
  case SYS_dup3: return kernel(dup3, a, touch(state, (int)b), c);
  case SYS_fcntl: return control_for_program(state, a, (int)b, c);
  case SYS_lseek: note_writing_elsewhere(state, a, b != 0 || c != SEEK_CUR); return kernel(lseek, a, b, c);
  case SYS_ftruncate: note_writing_elsewhere(state, a, 1); return kernel(ftruncate, a, b);
  case SYS_splice:
  case SYS_copy_file_range:
    note_writing_elsewhere(state, c, d != 0);
    return gate(call, a, b, c, d, registers[REG_R8], registers[REG_R9]);
  case SYS_ioctl: return ioctl_for_program(state, a, b, c);

  case SYS_rt_sigaction: return set_action(state, (int)a, (struct signal_action *)b, (struct signal_action *)c);
  case SYS_rt_sigprocmask: return set_mask(state, (int)a, (uint64_t *)b, (uint64_t *)c);
  case SYS_sigaltstack: return set_signal_stack(state, (stack_t *)a, (stack_t *)b);
  case SYS_tgkill: return raise_for_program(state, (int)a, (int)c);

  case SYS_clock_gettime: return clock_of_run(state, a, (struct timespec *)b);
  case SYS_getrusage: return usage_of_run(state, a, (struct rusage *)b);
  case SYS_getrlimit: return limit_for_program(state, a, 0, (struct rlimit *)b);
  case SYS_prlimit64: require((int)a == 0); return limit_for_program(state, b, (struct rlimit *)c, (struct rlimit *)d);
  case SYS_sched_getaffinity: return cores_for_program(state, b, (cpu_set_t *)c);
  case SYS_prctl: require((int)a == PR_SET_NAME && !is_main_thread(state)); return kernel(prctl, a, b);
  case SYS_clone: return start_thread(state, registers);
  /* As older kernels say. The C library then uses `clone`. */
  case CALL_CLONE3: return -ENOSYS;
  /* It may seed random numbers, so the next run gets another. */
  case SYS_getpid: state->run.needs_renewal = 1; return state->process;
  default: decline();
  }
}
