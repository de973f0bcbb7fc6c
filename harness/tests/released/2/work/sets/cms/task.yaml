infile: ''
memory_limit: 128
n_input: 5
name: 'sums'
outfile: ''
primary_language: 'en'
public_testcases: 'all'
score_mode: 'max_subtask'
time_limit: 1.5
title: 'Sums: "plain"'
token_mode: 'disabled'
