//! The words for each doubt: the reason, and what to change.

use super::self_checks;
use super::style::NOTICE;
use super::text::{clipped, counted, grouped, visible};
use super::validity::POSSIBLY_INVALID;
use crate::task::{Doubt, Remedy, ValidatorRefusal};

pub const INCONCLUSIVE: &str = "INCONCLUSIVE";
const ANSWER_WIDTH: usize = 20;

/// An inconclusive report opens with this.
pub fn headline(reason: &str) -> String {
    format!("{NOTICE}{INCONCLUSIVE}{NOTICE:#}: {}\n", visible(reason))
}

/// A pass ends with this.
pub fn footnote(doubt: &Doubt) -> String {
    format!("{NOTICE}this shows little{NOTICE:#}: {}\n", visible(&sentence(doubt)))
}

pub fn sentence(doubt: &Doubt) -> String {
    match doubt {
        Doubt::PossiblyInvalid { why } => format!("the failing input is {POSSIBLY_INVALID}: {why}"),
        Doubt::PossiblyWrongAnswer(why) => format!("the expected answer may be wrong: {}", sentence(why)),
        Doubt::BruteGoesWrong { fault } => format!("the brute goes wrong on this input ({fault}); mend that first"),
        Doubt::MayBeACap => "the statement may ask for just this output above some number; put its samples beside the source, or give --brute".into(),
        Doubt::Unread(sentences) => format!(
            "the failing input is {POSSIBLY_INVALID}, since this was not understood: {}; if the input meets that, the \
             failure is real",
            Vec::from_iter(sentences.iter().map(|sentence| format!("\"{sentence}\""))).join(", ")
        ),
        Doubt::SeveralAnswers(sentence) => format!(
            "some outputs differ from the answers, but may be right too: \"{sentence}\"; `harness new --checker check.py` \
             starts a checker"
        ),
        Doubt::GuessedBounds => {
            "some bounds are guesses, so inputs may have gone untried; mend what `harness infer` prints, and give it as --input".into()
        }
        Doubt::NobodyIsTrusted => {
            "the solutions differ, and nothing says which is right; work the input out, or give --brute".into()
        }

        Doubt::OnlySelfChecks(checks) => format!(
            "no fault showed against {}, but with no brute a wrong idea may pass; give --brute",
            listed(&Vec::from_iter(checks.iter().map(|&check| self_checks::name(check))))
        ),
        Doubt::NoBrute => "with no brute, only crashes and overruns could show; give --brute".into(),
        Doubt::CheckerNeedsAnswers { cases } => {
            let cases = counted(*cases, "case");
            format!("a checker alone cannot rule on {cases}, since it reads the right answer; give --brute")
        }
        Doubt::OneProgram { solution, reference } => {
            format!("{solution} and {reference} are one program; give another as --brute")
        }
        Doubt::FailsASample { reference, sample } => {
            format!("{reference} fails the sample {sample}, so it is wrong itself, or the problem needs a --checker")
        }
        Doubt::EmptyAnswers => "the answers were empty; check that the brute prints".into(),
        Doubt::SameAnswers { commonest, others } => {
            let answer = clipped(commonest, ANSWER_WIDTH).replace('\n', " ");
            let how_many = if *others == 0 { "every answer".into() } else { format!("every answer but {others}") };
            format!(
                "{how_many} was `{answer}`, so the others were hardly tried; narrow the ranges, or draw inputs with \
                 other answers with --gen"
            )
        }
        Doubt::UnansweredSavedCases(cases) => {
            let cases = counted(*cases, "saved case");
            format!("{cases} had no answer to compare with; if the brute ran out of time, try --brute-time-limit")
        }
        Doubt::OwnAnswers { solution, tests } => format!(
            "on {}, {solution} is held only to its own output; judge a second right solution with it, or store the \
             answers",
            counted(*tests, "test")
        ),

        Doubt::SameDialogue => "with no input, every dialogue was the same; give --input or --gen".into(),
        Doubt::FewInputs { distinct, seeds } => format!(
            "the generator gave only {} for {seeds} seeds; seed it with its argument and widen its ranges, or describe \
             the inputs with --input",
            counted(*distinct, "distinct input")
        ),
        Doubt::MostRefused { refused, drawn, refusal } => {
            format!("{} of {} drawn inputs were refused {}", grouped(*refused), grouped(*drawn), of_refusal(refusal))
        }
        Doubt::LargeRefused(refusal) => format!("every large input was refused {}", of_refusal(refusal)),
        Doubt::FewCases { compared, remedy } => {
            format!("only {} compared; {}", counted(*compared, "case"), of_remedy(*remedy))
        }
        Doubt::NoTimeForTheHardest { cases } => {
            format!(
                "time ran out before {} of the hardest cases were checked; give a longer --duration",
                grouped(*cases)
            )
        }
        Doubt::ShortOfBound { count, remedy } => format!(
            "{} reached only {} of {}, so the time and memory at the bounds are untested; {}",
            count.name,
            grouped(count.largest),
            grouped(count.bound.unwrap_or_default()),
            of_remedy(*remedy)
        ),

        Doubt::CheckerAcceptsJunk(checker) => {
            format!("{checker} accepts a junk output, so it may accept wrong ones too; make it refuse them")
        }
        Doubt::InteractorAcceptsJunk(interactor) => {
            format!("{interactor} accepts junk, so it may accept wrong solutions too")
        }
        Doubt::UncheckedNotes(interactor) => {
            format!("{interactor} writes to its output file, which nothing checks; give a --checker")
        }
        Doubt::WithholdsPoints(judge) => {
            format!("{judge} accepts some outputs without giving them all points; `harness judge` shows the score")
        }
        Doubt::PartIsAll { judge, points } => {
            format!("{judge} calls an output partially correct, yet its {points} points are all")
        }
        Doubt::BetterThanTheAnswer(judge) => {
            format!("{judge} gives an output more points than the answer, so that is not the best")
        }
        Doubt::Overpaid(solution) => format!("{solution} gets more points than the package says that there are"),
        Doubt::WrongHash { file, test } => {
            format!("the {file} of {test} does not have the hash that the package gives")
        }

        Doubt::CannotBeRun(solution) => format!("{solution} cannot be run, so the set is not held to it"),
        Doubt::FailsOtherwise(solution) => {
            format!("{solution} fails, but not as it is declared to; `harness judge` shows how")
        }
        Doubt::UndeclaredVerdict { solution, verdict } => {
            format!("{solution} gets {} on a new test, which is not what it declares", verdict.code())
        }
        Doubt::RightSolutionFails { solution, verdict, input } => format!(
            "{solution} must pass, and gets {} on a valid input, kept as {}; no such input is added",
            verdict.code(),
            input.display()
        ),
        Doubt::JudgeBreaks { fault } => format!("on the output of a wrong solution, {fault}"),
        Doubt::NoInputsFor { subtask } => format!(
            "no new input can be made for {subtask}: that takes a generator of its own, or a description or a \
             validator that knows its limits"
        ),
        Doubt::NoTimeForLastElement { count } => {
            format!("there was no time to see whether the last of {count} elements matters")
        }
    }
}

fn listed(names: &[&str]) -> String {
    match names {
        [first @ .., last] if !first.is_empty() => format!("{} or {last}", first.join(", ")),
        _ => names.concat(),
    }
}

fn of_refusal(ValidatorRefusal { words, is_of_a_generator }: &ValidatorRefusal) -> String {
    format!("({words}); put its rule into the {}", if *is_of_a_generator { "generator" } else { "description" })
}

fn of_remedy(remedy: Remedy) -> &'static str {
    match remedy {
        Remedy::SpareTheBrute => {
            "the brute finished no more; give it smaller inputs, or more time with --brute-time-limit"
        }
        Remedy::LetItRun => "let it run to its end",
        Remedy::RunLonger => "raise --cases or --duration",
        Remedy::AskForTheBounds => "try --size max",
        Remedy::UseAGenerator => "draw larger inputs with --gen",
    }
}
