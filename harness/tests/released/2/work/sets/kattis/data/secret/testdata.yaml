grader_flags: 'first_error accept_if_any_accepted'
on_reject: 'continue'
range: '0 100'
