/* The messages of exec/process/protocol.rs. */
#pragma once
#include <stdint.h>
#include <sys/time.h>

struct request {
  char kind;
  char seed[23];
  uint32_t memory_kib;
  uint32_t cpu_seconds;
};

struct reply {
  int64_t status;
  int64_t cpu_microseconds;
  int64_t peak_kib;
  int64_t notes;
};

enum { NOTE_SPENT = 1, NOTE_DECLINED = 2, NOTE_NO_FILES = 4 };
enum { RESTART_CODE = 75 };

static inline int64_t microseconds(struct timeval time) { return (int64_t)time.tv_sec * 1000000 + time.tv_usec; }
