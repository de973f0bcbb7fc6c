accept_score: 30
grader_flags: 'min'
input_validator_flags: '--subtask 1'
on_reject: 'break'
range: '0 30'
