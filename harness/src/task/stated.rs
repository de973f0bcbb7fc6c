//! What a problem's statement says, beyond its input, its samples and its limits.

use super::program::Program;
use generators::tokens;

/// An output that has one of these on a line has decided the question, whichever answer it then gives.
const DECISIONS: [&str; 4] = ["yes", "no", "possible", "impossible"];
const NO_ANSWER: &str = "-1";

#[derive(Clone, Default)]
pub struct Stated {
    /// People call the statement this.
    pub name: String,
    /// The problem's description was read from it. Otherwise the user has given one, which is trusted.
    pub gives_the_description: bool,
    /// An input that fits that description may break any of these.
    pub unread: Vec<String>,
    /// That description may be narrower than the statement.
    pub has_guesses: bool,
    pub modulus: Option<i128>,
    /// This sentence says that several answers are right, and no checker tells which.
    pub several_answers: Option<String>,
    pub may_be_minus_one: bool,
}

impl Stated {
    /// A validator's skeleton has this before each unread sentence.
    pub const TO_CHECK: &str = "To check, and then delete this line:";

    /// Gives a sentence that is not understood, unless a validator checks it. A skeleton checks nothing until it is filled in.
    pub fn unchecked(&self, validators: &[Program]) -> Option<&String> {
        self.unread.first().filter(|_| validators.iter().all(|validator| validator.mentions(Stated::TO_CHECK)))
    }

    /// Gives the first number of an output that is no remainder of the modulus, with the modulus.
    pub fn outside_the_modulus(&self, output: &[u8]) -> Option<(i128, i128)> {
        let modulus = self.modulus?;
        let mut numbers = tokens(output).filter_map(|token| str::from_utf8(token).ok()?.parse::<i128>().ok());
        let is_allowed = |number: i128| (0..modulus).contains(&number) || number == -1 && self.may_be_minus_one;
        numbers.find(|&number| !is_allowed(number)).map(|number| (number, modulus))
    }

    /// Two outputs that differ may both be right, unless they decide otherwise or one is empty.
    pub fn may_both_be_right(&self, outputs: [&[u8]; 2]) -> bool {
        let gist = |output: &[u8]| (self.decisions(output), tokens(output).next().is_some());
        self.several_answers.is_some() && gist(outputs[0]) == gist(outputs[1])
    }

    fn decisions(&self, output: &[u8]) -> Vec<&'static str> {
        let known = || DECISIONS.into_iter().chain(self.may_be_minus_one.then_some(NO_ANSWER));
        let decision = |line: &[u8]| known().find(|word| line.trim_ascii().eq_ignore_ascii_case(word.as_bytes()));
        output.split(|&byte| byte == b'\n').filter_map(decision).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_another_decision_is_surely_wrong_where_several_answers_are_right() {
        let stated = Stated { several_answers: Some(String::new()), may_be_minus_one: true, ..Stated::default() };
        let both = |first: &str, second: &str| stated.may_both_be_right([first.as_bytes(), second.as_bytes()]);
        assert!(both("YES\n1 2\nNO\n", "Yes\n2 1\nno\n") && both("3 -1\n", "-1 3\n"));
        assert!(!both("YES\n1\nNO\n", "NO\nYES\n1\n") && !both("-1\n", "2\n") && !both("1\n", "\n"));
        assert!(!Stated::default().may_both_be_right([b"1", b"2"]));
    }

    #[test]
    fn minus_one_is_within_the_modulus_only_where_the_statement_has_it() {
        let stated = |may_be_minus_one| Stated { modulus: Some(7), may_be_minus_one, ..Stated::default() };
        assert_eq!(stated(false).outside_the_modulus(b"0 6 -1"), Some((-1, 7)));
        assert_eq!(stated(true).outside_the_modulus(b"-1 word 7"), Some((7, 7)));
    }
}
