name: "sums"
title: "Sums: \"plain\""
time_limit: 1.5
memory_limit: 128
n_input: 5
infile: ""
outfile: ""
score_mode: max_subtask
token_mode: disabled
public_testcases: "0"
primary_language: en
