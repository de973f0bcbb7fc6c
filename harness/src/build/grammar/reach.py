harness_seen = set()  # type: set[int]


def harness_reach(line):  # type: (int) -> None
    harness_seen.add(line)
    __import__("os").write(2, b"harness-reached %d\n" % line)
