/* Goes into a twin whose numbers have other types than in its source. Formats follow the sizes of their arguments, and
 * the library takes mixed and 128-bit integers. */
#include <stdarg.h>
#include <stdio.h>

#define HARNESS_12(of, format, a, b, c, d, e, f, g, h, i, j, k, l, ...) \
  (of(a, 0) | of(b, 1) | of(c, 2) | of(d, 3) | of(e, 4) | of(f, 5) | of(g, 6) | of(h, 7) | of(i, 8) | of(j, 9) | of(k, 10) | of(l, 11))
/* Packs the sizes of a format's first twelve arguments, five bits each. */
#define HARNESS_SIZES(of, ...) HARNESS_12(of, __VA_ARGS__, "", "", "", "", "", "", "", "", "", "", "", "", "")
#define HARNESS_VALUE(value, nth) (sizeof((value) + 0) % 32ULL << 5 * nth)
#define HARNESS_TARGET(pointer, nth) (sizeof(*(pointer)) % 32ULL << 5 * nth)
#define harness_fprintf(file, ...) harness_print(file, HARNESS_SIZES(HARNESS_VALUE, __VA_ARGS__), __VA_ARGS__)
#define harness_fscanf(file, ...) harness_scan(file, HARNESS_SIZES(HARNESS_TARGET, __VA_ARGS__), __VA_ARGS__)
#define harness_printf(...) harness_fprintf(stdout, __VA_ARGS__)
#define harness_scanf(...) harness_fscanf(stdin, __VA_ARGS__)

struct harness_conversion {
  /* It ends before its length and its letter. */
  char text[320], *end, letter;
  int has_a_star;
};

/* Gives the rest of the format. */
static inline const char *harness_take_conversion(const char *format, struct harness_conversion *taken) {
  taken->end = taken->text, taken->has_a_star = 0;
  *taken->end++ = *format++;
  for (; *format && __builtin_strchr("-+ #'.*0123456789", *format); format++) {
    taken->has_a_star |= *format == '*';
    *taken->end++ = *format;
  }
  if (*format == 'I') format += 3;
  while (*format && __builtin_strchr("hlLqjzt", *format)) format++;
  taken->letter = *format;
  return *format ? format + 1 : format;
}

static inline const char *harness_with_length(struct harness_conversion *conversion, const char *length) {
  __builtin_sprintf(conversion->end, "%s%c", length, conversion->letter);
  return conversion->text;
}

static inline int harness_is_among(char letter, const char *letters) { return letter && __builtin_strchr(letters, letter); }

static inline int harness_next_size(unsigned long long *sizes) {
  int size = (int)(*sizes % 32);
  *sizes /= 32;
  return size ? size : 8;
}

/* `room` has 48 bytes. */
static inline const char *harness_digits(__int128 value, char *room) {
  char *first = room + 47;
  unsigned __int128 rest = value < 0 ? -(unsigned __int128)value : (unsigned __int128)value;
  for (*first = 0; rest || !*first; rest /= 10) *--first = (char)('0' + rest % 10);
  if (value < 0) *--first = '-';
  return first;
}

static inline int harness_print(FILE *file, unsigned long long sizes, const char *format, ...) {
  va_list values;
  va_start(values, format);
  while (*format) {
    struct harness_conversion conversion;
    if (*format != '%' || format[1] == '%') {
      putc(*format, file);
      format += *format == '%' ? 2 : 1;
      continue;
    }
    format = harness_take_conversion(format, &conversion);
    if (conversion.has_a_star) {
      harness_next_size(&sizes);
      conversion.end += __builtin_sprintf(conversion.end - 1, "%d", va_arg(values, int)) - 1;
    }
    int size = harness_next_size(&sizes), is_long = format[-2] == 'l' || format[-2] == 'z';
    char room[48];
    if (harness_is_among(conversion.letter, "fFeEgGaA")) {
      fprintf(file, harness_with_length(&conversion, "L"), size == 16 ? va_arg(values, long double) : va_arg(values, double));
    } else if (harness_is_among(conversion.letter, "sp")) {
      fprintf(file, harness_with_length(&conversion, ""), va_arg(values, void *));
    } else {
      __int128 value = size == 16 ? va_arg(values, __int128) : size == 8 ? va_arg(values, long long) : va_arg(values, int);
      int is_signed = harness_is_among(conversion.letter, "di");
      if (is_signed && value != (long long)value) fputs(harness_digits(value, room), file);
      else if (is_signed || is_long) fprintf(file, harness_with_length(&conversion, "ll"), (long long)value);
      else fprintf(file, harness_with_length(&conversion, ""), (int)value);
    }
  }
  va_end(values);
  return 0;
}

static inline int harness_scan_one(FILE *file, struct harness_conversion *conversion, void *target, int size) {
  long long whole = 0;
  long double fraction = 0;
  int count;
  if (harness_is_among(conversion->letter, "fFeEgGaA")) {
    if ((count = fscanf(file, harness_with_length(conversion, "L"), &fraction)) != 1) return count;
    if (size == 16) *(long double *)target = fraction;
    else if (size == 8) *(double *)target = (double)fraction;
    else *(float *)target = (float)fraction;
  } else {
    if ((count = fscanf(file, harness_with_length(conversion, "ll"), &whole)) != 1) return count;
    if (size == 16) *(__int128 *)target = whole;
    else if (size == 8) *(long long *)target = whole;
    else if (size == 4) *(int *)target = (int)whole;
    else if (size == 2) *(short *)target = (short)whole;
    else *(char *)target = (char)whole;
  }
  return count;
}

static inline int harness_scan(FILE *file, unsigned long long sizes, const char *format, ...) {
  va_list targets;
  va_start(targets, format);
  int filled = 0, count = 1;
  while (*format && count == 1) {
    struct harness_conversion conversion;
    int matched = -1;
    if (*format != '%') {
      char literal[] = {*format++, '%', 'n', 0};
      count = fscanf(file, literal, &matched) == EOF && matched < 0 ? EOF : matched >= 0;
      continue;
    }
    format = harness_take_conversion(format, &conversion);
    if (conversion.letter == '[') {
      for (*conversion.end++ = '['; *format && *format != ']';) *conversion.end++ = *format++;
      conversion.letter = *format ? *format++ : ']';
    }
    if (conversion.has_a_star) {
      count = fscanf(file, harness_with_length(&conversion, ""), &matched) == EOF ? EOF : 1;
      continue;
    }
    void *target = va_arg(targets, void *);
    int size = harness_next_size(&sizes);
    count = harness_is_among(conversion.letter, "sc]") ? fscanf(file, harness_with_length(&conversion, ""), target)
                                                       : harness_scan_one(file, &conversion, target, size);
    filled += count == 1;
  }
  va_end(targets);
  return filled == 0 && count == EOF ? EOF : filled;
}

#if defined __cplusplus && __cplusplus >= 201103L
#include <string>
#include <type_traits>
namespace std {
template <class A, class B>
using harness_mixed = typename enable_if<is_arithmetic<A>::value && is_arithmetic<B>::value && !is_same<A, B>::value,
                                         common_type<A, B>>::type::type;
template <class A, class B> constexpr harness_mixed<A, B> min(A a, B b) {
  return harness_mixed<A, B>(b) < harness_mixed<A, B>(a) ? b : a;
}
template <class A, class B> constexpr harness_mixed<A, B> max(A a, B b) {
  return harness_mixed<A, B>(a) < harness_mixed<A, B>(b) ? b : a;
}

/* They are templates, so that the source's own win. */
template <class Integer, class Result> using harness_if_128 = typename enable_if<is_same<Integer, __int128>::value, Result>::type;
template <class Integer> harness_if_128<Integer, string> to_string(Integer value) {
  char room[48];
  return harness_digits(value, room);
}
template <class Traits, class Integer>
harness_if_128<Integer, basic_ostream<char, Traits> &> operator<<(basic_ostream<char, Traits> &out, Integer value) {
  return out << to_string(value);
}
template <class Traits, class Integer>
harness_if_128<Integer, basic_istream<char, Traits> &> operator>>(basic_istream<char, Traits> &in, Integer &value) {
  long long whole = 0;
  if (in >> whole) value = whole;
  return in;
}
}
#endif
