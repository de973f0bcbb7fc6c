# DMOJ takes the limits from the site, not from this file: set 1.5 s and 128 MiB there.
output_limit_length: 67108864
test_cases:
- batched:
  - in: '1-01-uniform-max.in'
    out: '1-01-uniform-max.out'
  - in: '1-02-uniform-max.in'
    out: '1-02-uniform-max.out'
  points: 30
- batched:
  - in: '2-01-generated.in'
    out: '2-01-generated.out'
  - in: '2-02-file.in'
    out: '2-02-file.out'
  points: 70
- in: '0-01-sample.in'
  out: '0-01-sample.out'
  points: 0
