accept_score: 70
grader_flags: 'min'
input_validator_flags: '--subtask 2'
on_reject: 'break'
range: '0 70'
