//! DOMjudge's tag, by which a submission's source lists the verdicts that it may get.

use super::submissions::verdicts;
use crate::system::files;
use crate::task::{Compiles, Declared, Demand, Program, Verdict};
use anyhow::Result;

pub const TAG: &str = "@EXPECTED_RESULTS@:";
/// DOMjudge and BAPCtools go by these folders alone.
pub const DECISIVE_FOLDERS: [&str; 4] = ["accepted", "wrong_answer", "time_limit_exceeded", "run_time_error"];
pub const BY_HAND: &str = "CHECK-MANUALLY";
const DOES_NOT_COMPILE: &str = "COMPILER-ERROR";

/// Gives the codes of the first file that has the tag, in upper case.
pub fn codes_of(submission: &Program) -> Option<Vec<String>> {
    let codes_in = |source: String| {
        let listed = source.lines().find_map(|line| line.split_once(TAG))?.1;
        let codes = listed.split([',', ' ', '\t', '*', '/']).filter(|code| !code.is_empty());
        Some(codes.map(String::from).collect())
    };
    submission.files().iter().find_map(|path| codes_in(files::read_text(path).ok()?.to_uppercase()))
}

/// The verdict as a whole must be on the list, and each test's too, unless that is accepted.
pub fn add_to(declared: &mut Declared, mut codes: Vec<String>) -> Result<()> {
    if codes.iter().any(|code| code == DOES_NOT_COMPILE) {
        codes.retain(|code| code != DOES_NOT_COMPILE);
        declared.compiles = if codes.is_empty() { Compiles::Never } else { Compiles::Perhaps };
    }
    let mut failures = verdicts(&codes)?;
    let may_pass = failures.contains(&Verdict::Accepted);
    failures.retain(|&verdict| verdict != Verdict::Accepted);
    if !codes.is_empty() {
        let demand = if may_pass { Demand::of(&[], &failures) } else { Demand::of(&failures, &[]) };
        // No judge goes by the tag for its time limit.
        declared.demands.push(Demand { time_bound: None, ..demand });
    }
    Ok(())
}
