//! Each built-in solver must accept exactly what its validator does. Inference reads the same bytes, split at `@`.
#![no_main]

use generators::{Rules, problems};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let solved = [solvers::maze::solve(input), solvers::dogs::solve(input), solvers::procesor::solve(input)];
    for (model, solved) in [problems::maze(), problems::dogs(), problems::procesor()].into_iter().zip(solved) {
        assert_eq!(model.validate(input, Rules::default()).is_ok(), solved.is_ok());
        model.sketch(input, None);
    }
    generators::infer(&input.split(|&byte| byte == b'@').collect::<Vec<_>>());
});
