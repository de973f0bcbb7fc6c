//! What a statement says of the limits, and of how an output is judged.

use crate::Sample;
use crate::grammar::lexer::{Kind, tokens};
use crate::grammar::term::Term;
use crate::grammar::{Atom, Meaning};
use crate::page::Section;
use crate::sentence::Sentence;

/// A remainder of a division by less is a part of the task, and no way to keep a number short.
const LEAST_MODULUS: i128 = 10_000;
const MOST_TOLERANCE: f64 = 0.1;
/// A limit follows its name within so many characters.
const REACH_OF_A_LIMIT: usize = 60;
const SECONDS: [(&str, f64); 2] = [("s sec secs second seconds 秒", 1.0), ("ms millisecond milliseconds", 0.001)];
const MEBIBYTES: [(&str, f64); 3] = [
    ("m mb mib megabyte megabytes mebibytes", 1.0),
    ("g gb gib gigabyte gigabytes", 1024.0),
    ("k kb kib kilobytes", 1.0 / 1024.0),
];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Judging {
    pub seconds: Option<f64>,
    pub mebibytes: Option<f64>,
    pub tolerance: Option<f64>,
    pub ignores_case: bool,
    /// Every number of the output is a remainder of this, or -1.
    pub modulus: Option<i128>,
    /// This sentence says that several answers are right.
    pub several_answers: Option<String>,
    /// The output has -1 where there is no answer.
    pub may_be_minus_one: bool,
    pub is_interactive: bool,
}

impl Judging {
    pub(crate) fn of(markdown: &str, sentences: &[Sentence], samples: &[Sample]) -> Judging {
        let telling = || sentences.iter().filter(|it| matches!(it.section, Section::Story | Section::Output));
        let of_the_output = || sentences.iter().filter(|it| it.section == Section::Output);
        let is_minus_one =
            |atom: &Atom| *atom == Atom::Quote("-1".into()) || atom.term().and_then(Term::constant) == Some(-1);
        let says_several = |it: &&Sentence| match it.section {
            Section::Output => it.has(Meaning::AnyAnswer) && !it.has(Meaning::Least) || leaves_a_choice(it),
            _ => it.has(Meaning::AnyAnswer) && it.has(Meaning::Task) && !it.has(Meaning::Least),
        };
        let may_be_minus_one = of_the_output().any(|it| it.atoms.iter().any(is_minus_one));
        Judging {
            seconds: limit(markdown, &["time limit", "実行時間制限"], &SECONDS),
            mebibytes: limit(markdown, &["memory limit", "メモリ制限"], &MEBIBYTES),
            tolerance: telling().rev().find_map(tolerance),
            ignores_case: of_the_output().any(|it| it.has(Meaning::AnyCase)),
            modulus: modulus(sentences, samples),
            several_answers: telling()
                .rev()
                .filter(says_several)
                .min_by_key(|it| !it.has(Meaning::AnyAnswer))
                .map(Sentence::quoted),
            may_be_minus_one,
            is_interactive: sentences
                .iter()
                .any(|it| it.has(Meaning::Interactive) || it.section == Section::Interaction),
        }
    }
}

/// A number that is printed needs bounds only where the solution picks it.
fn leaves_a_choice(sentence: &Sentence) -> bool {
    let is_picked = |term: &Term| {
        term.name().is_some_and(|name| !name.indexes.is_empty() || !["i", "j"].contains(&name.base.as_str()))
    };
    let is_a_range =
        |atom: &Atom| matches!(atom, Atom::Relation(it) if it.sides.len() > 2 && it.sides[1].iter().all(is_picked));
    let is_an_optimum = ["maximum", "minimum"].iter().any(|word| sentence.text.contains(word));
    !is_an_optimum
        && sentence.atoms.iter().any(is_a_range)
        && !sentence.has(Meaning::Modulo)
        && !sentence.has(Meaning::Error)
        && !sentence.has(Meaning::Least)
}

fn limit(markdown: &str, names: &[&str], units: &[(&str, f64)]) -> Option<f64> {
    let lower = markdown.to_ascii_lowercase();
    let start = names.iter().find_map(|name| lower.find(name))?;
    let near = tokens(&lower[start..].chars().take(REACH_OF_A_LIMIT).collect::<String>());
    let at = near.iter().position(|token| matches!(token.kind, Kind::Number(..)))?;
    let (Kind::Number(value, places), Kind::Word(unit) | Kind::Name(unit)) = (&near[at].kind, &near.get(at + 1)?.kind)
    else {
        return None;
    };
    // Where a page has no blanks between its lines, the next word follows at once.
    let is_its = |name: &str| name == unit || name.len() > 5 && unit.starts_with(name);
    let (_, factor) = units.iter().find(|(names, _)| names.split(' ').any(is_its))?;
    Some(*value as f64 / 10_f64.powi(*places as i32) * factor).filter(|&limit| limit > 0.0)
}

fn terms(sentence: &Sentence) -> impl Iterator<Item = &Term> {
    sentence.atoms.iter().flat_map(|atom| match atom {
        Atom::Term(term) | Atom::Bound(_, term) => vec![term],
        Atom::Relation(relation) => relation.terms().collect(),
        _ => Vec::new(),
    })
}

fn tolerance(sentence: &Sentence) -> Option<f64> {
    fn value(term: &Term) -> Option<f64> {
        match (term, term.parts()) {
            (Term::Number(value, places), _) => Some(*value as f64 / 10_f64.powi(*places as i32)),
            (Term::Power(_), [base, power]) if base.constant() == Some(10) => {
                format!("1e{}", power.constant()?).parse().ok()
            }
            (Term::Operation(generators::syntax::Operator::Times, _), [a, b]) => Some(value(a)? * value(b)?),
            _ => None,
        }
    }
    terms(sentence).filter_map(value).find(|&it| {
        it > 0.0 && it <= MOST_TOLERANCE && (sentence.has(Meaning::Error) || sentence.section == Section::Output)
    })
}

/// A wrong modulus would blame a right solution. So the output must be one number for each test, as the samples show.
fn modulus(sentences: &[Sentence], samples: &[Sample]) -> Option<i128> {
    let is_asking = |it: &&Sentence| it.has(Meaning::Task) && matches!(it.section, Section::Story | Section::Output);
    let asking = Vec::from_iter(sentences.iter().filter(is_asking));
    let moduli = Vec::from_iter(asking.iter().flat_map(|it| it.atoms.windows(3)).filter_map(modulus_at));
    let modulus = *moduli.first().filter(|&first| moduli.iter().all(|other| other == first))?;
    let printing = Vec::from_iter(asking.iter().filter(|it| it.section == Section::Output));
    let is_of_one_thing = |it: &Sentence| {
        ![Meaning::And, Meaning::First, Meaning::Then, Meaning::If, Meaning::Type].iter().any(|&other| it.has(other))
    };
    // "Print the answer" leaves it to the story, whose last question must then have the modulus.
    let last_question = asking.iter().rfind(|it| it.section == Section::Story);
    let is_left_to_the_story = printing.len() == 1 && last_question.is_some_and(|it| it.has(Meaning::Modulo));
    let is_plain = printing.iter().all(|it| (it.has(Meaning::Modulo) || is_left_to_the_story) && is_of_one_thing(it));
    let is_a_remainder = |line: &str| line.trim().parse().is_ok_and(|number: i128| (0..modulus).contains(&number));
    let fits =
        samples.iter().filter_map(|sample| sample.answer.as_deref()).all(|answer| answer.lines().all(is_a_remainder));
    (is_plain && fits && !printing.is_empty()).then_some(modulus)
}

/// Japanese has the number first.
fn modulus_at(atoms: &[Atom]) -> Option<i128> {
    let ([Atom::Phrase(Meaning::Modulo), Atom::Term(term), _]
    | [_, Atom::Phrase(Meaning::Modulo), Atom::Term(term)]
    | [Atom::Term(term), Atom::Phrase(Meaning::Modulo), _]) = atoms
    else {
        return None;
    };
    term.constant().filter(|&modulus| modulus >= LEAST_MODULUS)
}
