# This version has no key for the time limit, which is 1.5 s, as in .timelimit.
limits:
  memory: 128
  output: 64
name: 'Sums: "plain"'
type: 'scoring'
validator_flags: 'case_sensitive'
