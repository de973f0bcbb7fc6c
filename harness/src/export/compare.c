/* Compares an output with its answer: `compare input output answer` exits with 0 if they agree and 1 if not.
 * EXACT, BY_LINES, IGNORE_CASE and TOLERANCE (negative for none) are defined above. */
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

struct reader {
  FILE *file;
  char *token;
  size_t length, room;
  int after_line_break;
};

static void next_token(struct reader *in) {
  int c;
  in->length = 0;
  in->after_line_break = 0;
  while (isspace(c = getc(in->file))) in->after_line_break |= c == '\n' || c == '\r';
  for (;; c = getc(in->file)) {
    if (in->length + 1 >= in->room) in->token = (char *)realloc(in->token, in->room = 2 * in->room + 64);
    if (!in->token) exit(3);
    if (c == EOF || isspace(c)) break;
    in->token[in->length++] = c ? (char)c : '\377';
  }
  in->token[in->length] = 0;
  ungetc(c, in->file);
}

static int read_number(const char *token, long double *value) {
  char *end;
  *value = strtold(token, &end);
  return !*end && isfinite(*value) && !strpbrk(token, "xX");
}

static int agree(const char *expected, const char *got) {
  long double right, given;
  if (!(IGNORE_CASE ? strcasecmp(expected, got) : strcmp(expected, got))) return 1;
  if (TOLERANCE < 0 || !*expected || !*got || !read_number(expected, &right) || !read_number(got, &given)) return 0;
  if (!strpbrk(expected, ".eE") && given == floorl(given)) return right == given;
  return fabsl(right - given) <= TOLERANCE * fmaxl(1, fabsl(right)) * (1 + 1e-9);
}

int main(int argc, char **argv) {
  if (argc < 4) return 3;
  struct reader output = {fopen(argv[2], "rb"), NULL, 0, 0, 0}, answer = {fopen(argv[3], "rb"), NULL, 0, 0, 0};
  if (!output.file || !answer.file) return 3;
  if (EXACT) {
    for (int c; (c = getc(answer.file)) == getc(output.file);)
      if (c == EOF) return 0;
    return 1;
  }
  for (int first = 1;; first = 0) {
    next_token(&output);
    next_token(&answer);
    if (!answer.length && !output.length) return 0;
    if (!agree(answer.token, output.token)) return 1;
    if (BY_LINES && !first && answer.after_line_break != output.after_line_break) return 1;
  }
}
