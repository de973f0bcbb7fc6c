//! Holds an output against its answer, by a built-in comparison or a checker program.

use super::fault::Fault;
use super::interact;
use super::ruling::{FEEDBACK, FEEDBACK_FOLDER, JURYS_FAULT, Ruling, hint, printed_share, remark, ruling};
use crate::exec::{Request, Runner};
use crate::task::compare::{Comparison, Layout};
use crate::task::{Checker, Doubt, Ending, Failure, Judging, Problem, Program, Protocol, Reason, Role, Run};
use anyhow::{Result, bail, ensure};
use generators::count_tokens;

/// A checker that reads a number or a word gets one, and it is the answer to nothing.
pub(super) const JUNK: &[u8] = b"-987654321 harness tries every checker on junk\n";
/// A checker may forgive all that this does, so what it finds is the likeliest cause of a refusal.
const MOST_LENIENT: Comparison =
    Comparison { layout: Layout::Tokens, ..Comparison::LINES }.ignoring_case().within(1e-4);
const JUNK_NUMBER: &str = "987654323";

#[derive(Clone, Copy)]
pub struct Outputs<'a> {
    pub input: &'a [u8],
    pub output: &'a [u8],
    /// Without one, the output stands in for it.
    pub answer: Option<&'a [u8]>,
}

/// Says what is wrong with the output, if anything.
pub fn check(problem: &Problem, runner: &mut Runner, outputs: Outputs) -> Result<Option<Reason>> {
    let Outputs { input, output, answer } = outputs;
    let difference = |comparison: Comparison| comparison.difference(answer.unwrap_or(output), output);
    let checker = match &problem.judging {
        // Two right dialogues need have nothing in common.
        Judging::Interactive { checker: None, .. } => return Ok(None),
        Judging::Batch(Checker::Compare(comparison)) => {
            let is_wrong = |_: &_| !problem.stated.may_both_be_right([output, answer.unwrap_or(output)]);
            return Ok(difference(*comparison).filter(is_wrong).map(Reason::Differs));
        }
        Judging::Batch(Checker::Program(checker)) | Judging::Interactive { checker: Some(checker), .. } => checker,
    };
    let (is_first_use, events) = (runner.is_first_use(checker)?, runner.events());
    let mut ask_about = |output: &[u8]| ask(problem, checker, runner, Outputs { output, ..outputs });
    let (ruling, run) = ask_about(output)?;
    let printed_score =
        |run: &Run| printed_share(&run.output).filter(|_| problem.protocol == Protocol::Testlib && run.finished());
    let seems_to_withhold_points = printed_score(&run).is_some_and(|share| share < 1.0);
    // On a trivial input anything may be right, so a checker is tried on junk until it has refused some.
    let suspicion = Doubt::CheckerAcceptsJunk(checker.to_string());
    let is_on_trial = is_first_use || events.suspects(&suspicion);
    let on_junk = if is_on_trial || seems_to_withhold_points { Some(ask_about(JUNK)?) } else { None };
    // A checker that refuses junk by its exit code speaks testlib's protocol, whatever else it prints.
    let prints_scores = on_junk.as_ref().is_some_and(|(on_junk, run)| {
        printed_score(run).is_some() && *on_junk == Ruling::Accepts
            || seems_to_withhold_points && matches!(on_junk, Ruling::Fails | Ruling::Accepts)
    });
    ensure!(!prints_scores, "{checker} exits with 0 and prints a score, which needs --protocol cms");
    let needs_the_answers = ruling.needs_the_answers(problem.marking.scale);
    let on_answer = answer.filter(|_| needs_the_answers).map(&mut ask_about).transpose()?.map(|(ruling, _)| ruling);
    // testlib refuses the junk for its extra words, even in a checker that looks at nothing.
    let mut accepts_any_numbers =
        || ask_about(&numbers_in_place_of(answer.unwrap_or(output))).is_ok_and(|(ruling, _)| ruling == Ruling::Accepts);
    if is_on_trial {
        // Polygon wants a checker even where the interactor decides everything.
        let accepts_junk = (matches!(on_junk, Some((Ruling::Accepts, _))) || accepts_any_numbers())
            && problem
                .interactor()
                .into_iter()
                .all(|interactor| interact::accepts_junk(problem, interactor, runner, outputs));
        if is_first_use || !accepts_junk {
            events.set_suspicion(suspicion, accepts_junk);
        }
    }
    let refused = |share| {
        let difference = difference(MOST_LENIENT).or_else(|| difference(Comparison::LINES));
        let difference = difference.filter(|_| !problem.is_interactive());
        Ok(Some(Reason::Refused { by: Role::Checker, remark: remark(problem.protocol, &run), difference, share }))
    };
    match ruling.settled(on_answer, problem, checker, events) {
        Ruling::Accepts => Ok(None),
        Ruling::Refuses(share) => refused(share),
        Ruling::Objects if on_answer.is_none_or(|ruling| ruling.earned().is_some()) => refused(0.0),
        _ => bail!(fault(problem, checker, run, input, answer.is_some())),
    }
}

pub(super) fn fault(problem: &Problem, judge: &Program, run: Run, input: &[u8], has_answer: bool) -> Fault {
    let blames_the_answer =
        problem.protocol == Protocol::Testlib && run.ending == Ending::Exit(JURYS_FAULT) && has_answer;
    let more = if blames_the_answer {
        let whose = problem.reference().map_or(String::new(), |reference| format!(" of {reference}"));
        format!(", which blames the input or the answer{whose}")
    } else {
        hint(problem.protocol, &run)
    };
    let fault = Fault::of_run(judge, run, input);
    Fault { what: format!("{fault}{more}"), ..fault }
}

pub(super) fn ask(
    problem: &Problem,
    checker: &Program,
    runner: &mut Runner,
    outputs: Outputs,
) -> Result<(Ruling, Run)> {
    let (input, output) = (("input", outputs.input), ("output", outputs.output));
    let answer = ("answer", outputs.answer.unwrap_or(outputs.output));
    let plain = Request { flags: &problem.test_flags.checker_flags, ..Request::new(b"", problem.trusted_limits()) };
    let run = match problem.protocol {
        Protocol::Testlib => runner.run(checker, Request { files: &[input, output, answer], ..plain }),
        Protocol::Cms => runner.run(checker, Request { files: &[input, answer, output], ..plain }),
        Protocol::Kattis => {
            let files = &[input, answer, (FEEDBACK_FOLDER, b"")];
            runner.run(checker, Request { input: outputs.output, files, collected: &FEEDBACK, ..plain })
        }
    }?;
    // It has found the output wrong while reading it as the answer. testlib names the file that it was reading.
    let blames_the_output = problem.protocol == Protocol::Testlib
        && run.ending == Ending::Exit(JURYS_FAULT)
        && outputs.answer.is_none()
        && !String::from_utf8_lossy(&run.errors).contains("/input)");
    Ok((if blames_the_output { Ruling::Refuses(0.0) } else { ruling(problem.protocol, &run) }, run))
}

/// Junk in the shape of an answer.
fn numbers_in_place_of(answer: &[u8]) -> Vec<u8> {
    let numbers = |line: &[u8]| vec![JUNK_NUMBER; count_tokens(line).max(1)].join(" ") + "\n";
    answer.trim_ascii().split(|&byte| byte == b'\n').map(numbers).collect::<String>().into()
}

/// A checker that refuses the right answer proves nothing by refusing another.
pub fn check_the_checker(problem: &Problem, runner: &mut Runner, failure: &Failure) -> Result<()> {
    let (Some(checker), Failure { input, answer: Some(answer), reason: Reason::Refused { by: Role::Checker, .. }, .. }) =
        (problem.checker_program(), failure)
    else {
        return Ok(());
    };
    // On Kattis and CMS, the answer file may hold whatever the checker needs.
    if problem.protocol != Protocol::Testlib {
        return Ok(());
    }
    if let Some(reason) = check(problem, &mut runner.fresh(), Outputs { input, output: answer, answer: Some(answer) })?
    {
        let what = format!("{checker} refuses the trusted answer itself");
        bail!(Fault { what, errors: reason.remark().into(), input: Some(input.clone()) });
    }
    Ok(())
}
