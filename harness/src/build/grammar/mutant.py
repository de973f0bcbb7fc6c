"""Runs a script with one of many changes. The argument is that of `Switch::argument`."""

import sys
import time

NUMBERS = 1 << 16
SECONDS_OF_A_TICK = 0.01
STEPS_BETWEEN_LOOKS = 256


def harness_run(source: str, changes: "list[tuple[int, int, str]]") -> None:
    ticks, chosen = divmod(int(sys.argv.pop()), NUMBERS)
    code = source.encode()
    if chosen:
        start, end, replacement = changes[chosen - 1]
        code = code[:start] + replacement.encode() + code[end:]
    steps, deadline = 0, 0.0

    def is_in_time() -> bool:
        nonlocal steps, deadline
        steps += 1
        if steps % STEPS_BETWEEN_LOOKS == 0:
            deadline = deadline or time.monotonic() + ticks * SECONDS_OF_A_TICK
            if time.monotonic() > deadline:
                sys.exit(1)
        return True

    # An assignment cannot follow `and`.
    if ticks and b":=" not in code:
        for start_of_a_loop in (b" while", b"\twhile", b"\nwhile"):
            for sign in (b" ", b"("):
                code = code.replace(start_of_a_loop + sign, start_of_a_loop + b" harness_is_in_time() and " + sign)
    names = {"__name__": "__main__", "__file__": __file__, "harness_is_in_time": is_in_time}
    exec(compile(code, __file__, "exec", dont_inherit=True), names)
