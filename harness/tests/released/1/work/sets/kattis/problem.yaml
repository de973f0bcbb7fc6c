name: "Sums: \"plain\""
type: scoring
validator_flags: case_sensitive
# This version has no key for the time limit, which is meant to be 1.5 s.
limits:
  memory: 128
  output: 64
