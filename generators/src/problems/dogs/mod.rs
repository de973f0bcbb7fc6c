//! dogs: who hears whom, how long each waits, and how often each barks up to second T.

mod draw;
mod edit;
mod family;
mod plan;
mod sketch;

use super::{BuiltIn, PlanLine, count, one_per_line, spread};
use crate::killers::Killer;
use crate::minimize::Editable;
use crate::random::Random;
use crate::scanner::{Scanned, Scanner};
use crate::shapes::{Edge, shuffled_labels};
use crate::{Case, Count, CrossCheck, Graph, Mistake, Size, Spread, TokenName};
use family::DogsFamily;

const MAX_DOGS: u64 = 1000;
const MAX_WAIT: u64 = 1000;
const MAX_PAIRS: u64 = 10_000;
const MAX_SECONDS: u64 = 1000;

#[derive(Clone)]
pub struct Dogs {
    waits: Vec<u32>,
    /// Each pair is `(barker, listener)`, counted from 0.
    pairs: Vec<Edge>,
    seconds: u32,
}

impl Dogs {
    fn relabelled(&self, label: impl Fn(u32) -> u32) -> Dogs {
        let mut waits = self.waits.clone();
        self.waits.iter().zip(0..).for_each(|(&wait, dog)| waits[label(dog) as usize] = wait);
        Dogs { waits, pairs: self.pairs.iter().map(|&(a, b)| (label(a), label(b))).collect(), seconds: self.seconds }
    }

    /// Lists every bark up to second T, as `(second, dog)`, in order of time.
    fn barks(&self) -> Vec<(u32, u32)> {
        let listeners = crate::shapes::Adjacency::from_arcs(self.waits.len(), self.pairs.iter().copied());
        let mut due: Vec<Option<u32>> = vec![None; self.waits.len()];
        due[0] = Some(0);
        let mut barks = Vec::new();
        let mut next = Some(0);
        while let Some(now) = next.filter(|&now| now <= self.seconds) {
            for dog in 0..due.len() as u32 {
                if due[dog as usize] == Some(now) {
                    barks.push((now, dog));
                    for &listener in listeners.of(dog) {
                        if due[listener as usize] < Some(now) {
                            due[listener as usize] = Some(now + self.waits[listener as usize]);
                        }
                    }
                }
            }
            next = due.iter().flatten().copied().filter(|&second| second > now).min();
        }
        barks
    }
}

impl BuiltIn for Dogs {
    type Family = DogsFamily;

    const NAME: &str = "dogs";
    const SUMMARY: &str = "D; D lines w; F; F lines `i j`, dog j hears dog i; T\n\
        2 <= D <= 1000, 1 <= w <= 1000, 1 <= F <= 10000, i != j, 1 <= T <= 1000";
    const HARDEST: &[DogsFamily] = &[
        DogsFamily::Dense,
        DogsFamily::Chain,
        DogsFamily::Cliques,
        DogsFamily::Coincide,
        DogsFamily::Extremes,
        DogsFamily::RepeatedPairs,
    ];
    const PLAN: &[PlanLine<DogsFamily>] = plan::PLAN;
    const KILLERS: &[(Killer, Option<Size>)] = &[(Killer::Combined, Some(Size::Medium))];
    const UNIT: &str = "second";

    fn read(scanner: &mut Scanner, _subtask: Option<usize>) -> Scanned<Dogs> {
        // One dog is within the stated bounds, but no pair could follow.
        let dogs = scanner.integer("D", 1, MAX_DOGS)?;
        scanner.end_line()?;
        let mut waits = Vec::new();
        for dog in 1..=dogs {
            waits.push(scanner.integer(format_args!("the wait of dog {dog}"), 1, MAX_WAIT)? as u32);
            scanner.end_line()?;
        }
        let count = scanner.integer("F", 1, MAX_PAIRS)?;
        scanner.end_line()?;
        let mut pairs = Vec::new();
        for pair in 1..=count {
            let barker = scanner.integer(format_args!("dog i of pair {pair}"), 1, dogs)?;
            let listener = scanner.integer(format_args!("dog j of pair {pair}"), 1, dogs)?;
            if barker == listener {
                return Err(scanner.broken("two different dogs", format_args!("dog {barker} twice")));
            }
            pairs.push((barker as u32 - 1, listener as u32 - 1));
            scanner.end_line()?;
        }
        let seconds = scanner.integer("T", 1, MAX_SECONDS)? as u32;
        scanner.end_line()?;
        Ok(Dogs { waits, pairs, seconds })
    }

    fn draw(family: DogsFamily, case: &Case, random: &mut Random) -> Dogs {
        draw::draw(family, case, random)
    }

    fn counts(&self) -> Vec<Count> {
        vec![count("D", self.waits.len(), MAX_DOGS), count("F", self.pairs.len(), MAX_PAIRS)]
    }

    fn spreads(&self) -> Vec<Option<Spread>> {
        vec![
            spread("D", 2, MAX_DOGS, [self.waits.len() as u64]),
            spread("w", 1, MAX_WAIT, self.waits.iter().map(|&wait| wait.into())),
            spread("F", 1, MAX_PAIRS, [self.pairs.len() as u64]),
            spread("T", 1, MAX_SECONDS, [self.seconds.into()]),
        ]
    }

    fn units(&self) -> usize {
        self.seconds as usize
    }

    fn prefix(&self, units: usize) -> Dogs {
        Dogs { seconds: units as u32, ..self.clone() }
    }

    fn token_name(&self, _answer: &[u8], token: usize) -> Option<TokenName> {
        if token >= self.waits.len() {
            return None;
        }
        Some(TokenName { place: format!("barks of dog {} up to second {}", token + 1, self.seconds), unit: "" })
    }

    fn graph(&self) -> Graph {
        Graph {
            labels: self.waits.iter().zip(1..).map(|(wait, dog)| format!("{dog}\nwaits {wait}")).collect(),
            edges: self.pairs.iter().map(|&(a, b)| (a as usize, b as usize, String::new())).collect(),
            directed: true,
        }
    }

    fn sketch(&self, mistake: Option<Mistake>) -> Vec<String> {
        sketch::timeline(self, mistake)
    }

    fn cross_checks(&self, answer: &[u64], random: &mut Random) -> Vec<CrossCheck> {
        let labels = shuffled_labels(random, self.waits.len(), 1);
        let mut counts = vec![0; labels.len()];
        labels.iter().zip(answer).for_each(|(&label, &count)| counts[label as usize] = count);
        let input = self.relabelled(|dog| labels[dog as usize]).text();
        vec![CrossCheck::Twin { name: "a relabelled input", input, answer: one_per_line(counts) }]
    }
}
