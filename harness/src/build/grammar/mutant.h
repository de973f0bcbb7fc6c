/* This spells no `int`, which the source may have made a macro. The priority puts it before the source's constructors. */
static unsigned harness_mutant;
__attribute__((constructor(101))) static void harness_choose(signed harness_count, char **harness_words) {
    harness_mutant = 0;
    if (harness_count > 1)
        for (char *harness_digit = harness_words[1]; *harness_digit; ++harness_digit)
            harness_mutant = harness_mutant * 10 + (unsigned)(*harness_digit - '0');
}
