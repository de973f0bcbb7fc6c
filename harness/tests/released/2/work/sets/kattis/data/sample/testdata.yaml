accept_score: 0
grader_flags: 'first_error'
on_reject: 'continue'
range: '0 0'
