/* The same comparison, for an output that must also have its blank lines where the answer has them. */
#define main compare_tokens
#include "compare.c"
#undef main

/* Reads past the next token, and gives the number of lines that end before it; -1 if there is none. */
static long lines_before_token(FILE *file) {
  long lines = 0;
  int c;
  while (isspace(c = getc(file))) lines += c == '\n';
  if (c == EOF) return -1;
  while (c != EOF && !isspace(c)) c = getc(file);
  ungetc(c, file);
  return lines;
}

int main(int argc, char **argv) {
  int code = compare_tokens(argc, argv);
  if (code) return code;
  FILE *output = fopen(argv[2], "rb"), *answer = fopen(argv[3], "rb");
  if (!output || !answer) return 3;
  if (IGNORE_BOM) skip_byte_order_mark(answer), skip_byte_order_mark(output);
  for (long lines = 0; lines >= 0;) {
    lines = lines_before_token(answer);
    if (lines != lines_before_token(output)) return 1;
  }
  return 0;
}
