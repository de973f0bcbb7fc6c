/* The way to the kernel. A resident works on a program that is half restored, and that may define its own `read` or
 * `memcpy`, so it uses no library. */
#pragma once
#include <stddef.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/syscall.h>

enum { PAGE = 4096, GATE_BYTES = 64 };
#define MIB ((size_t)1 << 20)

/* The filter lets every system call pass that is made from these bytes. `harness_clone` makes a trapped call again, in
 * the program's own registers, and both threads go on at the address in `state.after_clone`. */
__asm__(".pushsection .text\n"
        ".balign 64\n"
        "harness_gate:\n"
        "  mov %rdi, %rax; mov %rsi, %rdi; mov %rdx, %rsi; mov %rcx, %rdx; mov %r8, %r10; mov %r9, %r8\n"
        "  mov 8(%rsp), %r9; syscall; ret\n"
        "harness_signal_return:\n"
        "  mov $15, %eax; syscall\n"
        "harness_clone:\n"
        "  syscall; jmp *%gs:8\n"
        ".balign 64\n"
        ".popsection");
#define IN_GATE(name) __asm__(name) __attribute__((visibility("hidden")))
extern long gate(long number, long a, long b, long c, long d, long e, long f) IN_GATE("harness_gate");
extern void signal_return(void) IN_GATE("harness_signal_return");
extern void clone_again(void) IN_GATE("harness_clone");

/* `kernel(read, descriptor, buffer, size)` gives the result, or minus the error. */
#define kernel(name, ...) KERNEL_6(SYS_##name, __VA_ARGS__, 0, 0, 0, 0, 0, 0)
#define KERNEL_6(number, a, b, c, d, e, f, ...) \
  gate(number, (long)(a), (long)(b), (long)(c), (long)(d), (long)(e), (long)(f))

static __attribute__((noreturn)) void leave(int code) {
  for (;;) kernel(exit_group, code);
}

static inline void copy(void *to, const void *from, size_t bytes) {
  __asm__ volatile("rep movsb" : "+D"(to), "+S"(from), "+c"(bytes) : : "memory");
}

static inline void clear(void *to, size_t bytes) {
  __asm__ volatile("rep stosb" : "+D"(to), "+c"(bytes) : "a"(0) : "memory");
}

static int starts_with(const char *text, const char *start) {
  while (*start && *text == *start) text++, start++;
  return !*start;
}

static inline uintptr_t whole_pages(uintptr_t bytes) { return (bytes + PAGE - 1) & -(uintptr_t)PAGE; }

/* Gives 0 if there is no room. */
static uintptr_t map_memory(uintptr_t address, size_t bytes, int access, int flags) {
  long mapped = kernel(mmap, address, bytes, access, flags | MAP_ANONYMOUS, -1, 0);
  return mapped < 0 ? 0 : (uintptr_t)mapped;
}

/* Far from the program's own memory, so that a stray index crashes before it gets here. */
static uintptr_t map_apart(size_t bytes, int sharing) {
  const size_t moat = 64 * MIB;
  uintptr_t reserved = map_memory(0, bytes + 2 * moat, PROT_NONE, MAP_PRIVATE);
  if (!reserved) return 0;
  return map_memory(reserved + moat, bytes, PROT_READ | PROT_WRITE, sharing | MAP_FIXED | MAP_NORESERVE);
}
