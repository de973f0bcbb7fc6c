/* Takes the place of libstdc++'s debug/debug.h. Its debug mode reads a whole range for each binary search and each
 * operation on a heap, which no large input would outlast. Here it does so only for short ranges. */
#pragma once
#include_next <debug/debug.h>

#ifdef _GLIBCXX_DEBUG
#define HARNESS_IF_SHORT(first, last, check) \
  if (std::distance(first, last) <= 64) {    \
    check;                                   \
  }
#undef __glibcxx_requires_partitioned_lower
#undef __glibcxx_requires_partitioned_upper
#undef __glibcxx_requires_partitioned_lower_pred
#undef __glibcxx_requires_partitioned_upper_pred
#undef __glibcxx_requires_heap
#undef __glibcxx_requires_heap_pred
#define __glibcxx_requires_partitioned_lower(a, b, value) HARNESS_IF_SHORT(a, b, __glibcxx_check_partitioned_lower(a, b, value))
#define __glibcxx_requires_partitioned_upper(a, b, value) HARNESS_IF_SHORT(a, b, __glibcxx_check_partitioned_upper(a, b, value))
#define __glibcxx_requires_partitioned_lower_pred(a, b, value, order) \
  HARNESS_IF_SHORT(a, b, __glibcxx_check_partitioned_lower_pred(a, b, value, order))
#define __glibcxx_requires_partitioned_upper_pred(a, b, value, order) \
  HARNESS_IF_SHORT(a, b, __glibcxx_check_partitioned_upper_pred(a, b, value, order))
#define __glibcxx_requires_heap(a, b) HARNESS_IF_SHORT(a, b, __glibcxx_check_heap(a, b))
#define __glibcxx_requires_heap_pred(a, b, order) HARNESS_IF_SHORT(a, b, __glibcxx_check_heap_pred(a, b, order))
#endif
