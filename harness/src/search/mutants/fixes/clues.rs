//! What the runs of a wrong solution say about its slip.

use super::Spectrum;

#[derive(Default)]
pub struct Clues {
    /// Each is a token that the solution has printed, and the one that was expected in its place.
    pub wrong_tokens: Vec<[String; 2]>,
    /// These are the first tokens of the smallest failing input.
    pub input: Vec<String>,
    /// That input has so many tokens.
    pub length: usize,
    /// The problem's counts go up to these.
    pub bounds: Vec<i128>,
    pub modulus: Option<i128>,
    /// A failing case has a large number or is long, and all small ones pass.
    pub needs_large_inputs: bool,
    /// Every failing case is large in some way, or it has crashed.
    pub may_lack_room: bool,
    pub has_crashed: bool,
    pub has_run_out_of_stack: bool,
    /// A crash, a compiler's warning or a self-check points at these lines.
    pub blamed_lines: Vec<usize>,
    pub spectrum: Spectrum,
}

impl Clues {
    pub(super) fn numbers_of_the_input(&self) -> impl Iterator<Item = i128> {
        self.input.iter().filter_map(|token| token.parse().ok())
    }
}
