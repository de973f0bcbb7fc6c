//! What a checker or an interactor means by the way that it ends, in each protocol.

use crate::exec::Events;
use crate::task::{Doubt, Earned, Ending, Problem, Program, Protocol, Run, Scale};

/// testlib's exit codes for a wrong answer, a presentation error, extra output, points, and an early end.
const REFUSALS: [i32; 5] = [1, 2, 4, 7, 8];
/// testlib's exit code for a fault in the input, the answer or the checker.
pub const JURYS_FAULT: i32 = 3;
/// testlib's messages begin like this where the exit code can be anything, even 0.
const POINTS: &str = "points ";
const PARTLY_RIGHT: &str = "partially correct (";
const REFUSING_WORDS: [&str; 4] = [POINTS, PARTLY_RIGHT, "wrong answer ", "wrong output format "];
pub const FEEDBACK_FOLDER: &str = "feedback/";
pub const NEXT_PASS: &str = "feedback/nextpass.in";
pub const FEEDBACK: [&str; 4] =
    ["feedback/judgemessage.txt", "feedback/score.txt", "feedback/score_multiplier.txt", NEXT_PASS];
/// Points are printed with some ten digits.
const ROUNDING: f64 = 1e-9;
const PERCENT: f64 = 100.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ruling {
    Accepts,
    /// It gives this share of the test's points all the same.
    Refuses(f64),
    /// These are on a scale of its own, and perhaps all that there are.
    Points(f64),
    /// These are such points too, by testlib's `_pc`.
    PartlyRight(f64),
    /// Less than all of the test's points, with an exit code that accepts.
    Share(f64),
    /// It failed an assertion, which may as well be a bug in the program.
    Objects,
    Fails,
}

pub fn ruling(protocol: Protocol, run: &Run) -> Ruling {
    match (protocol, run.ending) {
        (Protocol::Kattis, Ending::Exit(Protocol::KATTIS_ACCEPTS)) => by_feedback(run),
        (Protocol::Kattis, Ending::Exit(Protocol::KATTIS_REFUSES)) if !asks_for_a_pass(run) => Ruling::Refuses(0.0),
        (Protocol::Cms, Ending::Exit(0)) => printed_share(&run.output).map_or(Ruling::Fails, of_share),
        (Protocol::Kattis | Protocol::Cms, _) => Ruling::Fails,
        (Protocol::Testlib, _) => by_testlib(run),
    }
}

fn asks_for_a_pass(run: &Run) -> bool {
    run.collected.last().is_some_and(Option::is_some)
}

fn of_share(share: f64) -> Ruling {
    if share >= 1.0 - ROUNDING { Ruling::Accepts } else { Ruling::Refuses(share) }
}

fn number(text: &[u8]) -> Option<f64> {
    std::str::from_utf8(text).ok()?.trim().parse().ok().filter(|number: &f64| number.is_finite() && *number >= 0.0)
}

pub fn printed_share(printed: &[u8]) -> Option<f64> {
    number(printed.split(|&byte| byte == b'\n').next()?).filter(|&share| share <= 1.0)
}

fn by_feedback(run: &Run) -> Ruling {
    match &run.collected[..] {
        [_, None, None, None] => Ruling::Accepts,
        [_, Some(points), None, None] => number(points).map_or(Ruling::Fails, Ruling::Points),
        [_, None, Some(share), None] => match printed_share(share.trim_ascii()).map_or(Ruling::Fails, of_share) {
            Ruling::Refuses(share) => Ruling::Share(share),
            ruling => ruling,
        },
        _ => Ruling::Fails,
    }
}

fn by_testlib(run: &Run) -> Ruling {
    let said = String::from_utf8_lossy(run.errors.trim_ascii());
    let after = |words: &str| {
        let rest = said.lines().find_map(|line| line.strip_prefix(words))?;
        number(rest.split([' ', ')']).next()?.as_bytes())
    };
    let says_no = said.lines().any(|line| REFUSING_WORDS.iter().any(|words| line.starts_with(words)));
    match (run.ending, run.crash()) {
        (_, Some(crash)) if crash.is_assertion() => Ruling::Objects,
        // An uncaught exception exits with 1 too, which would read as a wrong answer.
        (_, Some(_)) => Ruling::Fails,
        (Ending::Exit(_), _) if says_no => after(PARTLY_RIGHT)
            .map(Ruling::PartlyRight)
            .or(after(POINTS).map(Ruling::Points))
            .unwrap_or(Ruling::Refuses(0.0)),
        (Ending::Exit(0), _) => Ruling::Accepts,
        (Ending::Exit(code), _) if REFUSALS.contains(&code) => Ruling::Refuses(0.0),
        _ => Ruling::Fails,
    }
}

impl Ruling {
    /// Says what it gives, unless it refuses.
    pub fn earned(self) -> Option<Earned> {
        match self {
            Ruling::Accepts => Some(Earned::ALL),
            Ruling::Share(share) => Some(Earned::Share(share)),
            Ruling::Points(points) | Ruling::PartlyRight(points) => Some(Earned::Points(points)),
            Ruling::Refuses(_) | Ruling::Objects | Ruling::Fails => None,
        }
    }

    /// Says whether `settled` has a use for the ruling on the right answer.
    pub fn needs_the_answers(self, scale: Scale) -> bool {
        match self {
            Ruling::Points(_) | Ruling::PartlyRight(_) => matches!(scale, Scale::ByAnswer | Scale::Stated),
            Ruling::Share(_) => scale == Scale::Stated,
            Ruling::Objects => true,
            Ruling::Accepts | Ruling::Refuses(_) | Ruling::Fails => false,
        }
    }

    /// Turns points into a verdict. `on_answer` is the ruling on the right answer, where there is one to ask about.
    pub fn settled(self, on_answer: Option<Ruling>, problem: &Problem, judge: &Program, events: &Events) -> Ruling {
        let Some(earned) = self.earned().filter(|_| self != Ruling::Accepts) else { return self };
        match (problem.marking.scale, earned) {
            (Scale::Unused, _) => Ruling::Accepts,
            (Scale::Stated, _) => {
                let points = earned.points(problem.worth);
                let of_answer = on_answer.and_then(Ruling::earned).map(|earned| earned.points(problem.worth));
                if of_answer.map_or(points == 0.0, |all| points < all * (1.0 - ROUNDING)) {
                    events.doubt(Doubt::WithholdsPoints(judge.to_string()));
                }
                Ruling::Accepts
            }
            (_, Earned::Share(share)) => Ruling::Refuses(share),
            (Scale::Percent, Earned::Points(points)) if is_within(points, PERCENT) => of_share(points / PERCENT),
            (Scale::Percent, Earned::Points(points)) => {
                events.warn(&format!("{judge} gives {points} percent of a test's points; they count as none"));
                Ruling::Refuses(0.0)
            }
            (Scale::ByAnswer, Earned::Points(points)) => {
                let ruling = on_its_own_scale(points, on_answer, problem, judge, events);
                // A part that just happens to be what the test is worth may be meant as percent.
                let may_be_percent =
                    matches!(self, Ruling::PartlyRight(_)) && points < PERCENT && on_answer != Some(self);
                if ruling == Ruling::Accepts && may_be_percent {
                    events.doubt(Doubt::PartIsAll { judge: judge.to_string(), points });
                }
                ruling
            }
        }
    }
}

fn is_within(points: f64, most: f64) -> bool {
    points <= most * (1.0 + ROUNDING)
}

fn on_its_own_scale(
    points: f64,
    on_answer: Option<Ruling>,
    problem: &Problem,
    judge: &Program,
    events: &Events,
) -> Ruling {
    let worth = problem.worth;
    match on_answer {
        Some(Ruling::Points(all) | Ruling::PartlyRight(all)) if all > 0.0 => {
            if !is_within(points, all) {
                events.doubt(Doubt::BetterThanTheAnswer(judge.to_string()));
            }
            of_share(points / all)
        }
        // Its exit code has accepted the output, and there are no points to withhold.
        _ if worth == 0.0 && problem.protocol == Protocol::Kattis => Ruling::Accepts,
        _ if worth == 0.0 && is_within(points, PERCENT) => of_share(points / PERCENT),
        _ if worth == 0.0 => Ruling::Refuses(0.0),
        _ if is_within(points, worth) => of_share(points / worth),
        _ if is_within(points, PERCENT) => {
            events.warn(&format!("{judge} gives more points than a test is worth; those are read as percent"));
            of_share(points / PERCENT)
        }
        _ => {
            events.warn(&format!("{judge} gives {points} points on a test that is worth {worth}; they count as none"));
            Ruling::Refuses(0.0)
        }
    }
}

/// Says what the program said, for people.
pub fn remark(protocol: Protocol, run: &Run) -> String {
    let message = run.collected.first().and_then(Option::as_deref).filter(|_| protocol == Protocol::Kattis);
    let places = [message.unwrap_or_default(), &run.errors, &run.output];
    let said = places.into_iter().map(<[u8]>::trim_ascii).find(|said| !said.is_empty()).unwrap_or_default();
    let said = String::from_utf8_lossy(said);
    match run.crash() {
        Some(crash) => {
            format!(
                "{crash}: {}",
                said.lines().rfind(|line| !line.starts_with(char::is_whitespace)).unwrap_or_default()
            )
        }
        None => said.trim_start_matches("translate:").into(),
    }
}

/// Says how a program that has failed may have been meant, as the rest of a sentence.
pub fn hint(protocol: Protocol, run: &Run) -> String {
    let has_kattis_code = matches!(run.ending, Ending::Exit(Protocol::KATTIS_ACCEPTS | Protocol::KATTIS_REFUSES));
    match protocol {
        Protocol::Kattis if asks_for_a_pass(run) && run.ending == Ending::Exit(Protocol::KATTIS_ACCEPTS) => {
            ", and asks for more passes than the problem has; `--passes` sets how many"
        }
        Protocol::Kattis if asks_for_a_pass(run) => ", and yet asks for a further pass",
        Protocol::Kattis if has_kattis_code => ", and left a score that is not one number in one file",
        Protocol::Kattis if matches!(run.ending, Ending::Exit(_)) => ", where Kattis's protocol has 42 and 43",
        _ if has_kattis_code => ", which needs --protocol kattis",
        Protocol::Cms if run.finished() => ", and printed no score from 0 to 1",
        _ => "",
    }
    .into()
}
