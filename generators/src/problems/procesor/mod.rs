//! procesor: a log of rotations and XOR reports over registers with unknown starting values.

mod draw;
mod edit;
mod family;
mod fit;
mod plan;
mod sketch;

use super::{BuiltIn, PlanLine, count, spread};
use crate::killers::Killer;
use crate::random::Random;
use crate::scanner::{Scanned, Scanner};
use crate::{Case, Count, CrossCheck, Graph, Mistake, Size, Spread, TokenName};
use family::ProcesorFamily;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    Rotate { register: u32, bits: u32 },
    Report { left: u32, right: u32, result: u32 },
}

/// Registers count from 0.
#[derive(Clone)]
pub struct Procesor {
    registers: usize,
    steps: Vec<Step>,
}

/// Gives the most registers, and the most instructions, of a subtask.
fn bound(subtask: Option<usize>) -> usize {
    if subtask == Some(1) { 999 } else { 100_000 }
}

impl Procesor {
    /// XORs each result with what the given starting values would report. That turns a log into its errors
    /// (zero where a report agrees), and a list of errors back into a log.
    fn xored_with_reports_of(mut self, start: &[u32]) -> Procesor {
        let mut values = start.to_vec();
        for step in &mut self.steps {
            match step {
                Step::Rotate { register, bits } => {
                    values[*register as usize] = values[*register as usize].rotate_right(*bits);
                }
                Step::Report { left, right, result } => *result ^= values[*left as usize] ^ values[*right as usize],
            }
        }
        self
    }

    /// Finds the first report that the starting values disagree with.
    fn first_disagreement(&self, start: &[u32]) -> Option<usize> {
        let errors = self.clone().xored_with_reports_of(start);
        errors.steps.iter().position(|step| matches!(step, Step::Report { result: 1.., .. }))
    }
}

impl BuiltIn for Procesor {
    type Family = ProcesorFamily;

    const NAME: &str = "procesor";
    const SUMMARY: &str = "N E; E instructions: `1 K M`, or `2 K L` and a line with its result\n\
        2 <= N <= 100000, 1 <= E <= 100000, 1 <= K, L <= N, 0 <= M < 32, 0 <= result < 2^32";
    /// A chain is slow for a naive union-find in one direction only, so several are drawn.
    const HARDEST: &[ProcesorFamily] = &[
        ProcesorFamily::Random,
        ProcesorFamily::Chain,
        ProcesorFamily::LongCycle,
        ProcesorFamily::TwistedCycles,
        ProcesorFamily::LastReport,
        ProcesorFamily::Forest,
        ProcesorFamily::Chain,
        ProcesorFamily::Chain,
    ];
    const PLAN: &[PlanLine<ProcesorFamily>] = plan::PLAN;
    const KILLERS: &[(Killer, Option<Size>)] = &[(Killer::RoundNumbers, Some(Size::Tiny)), (Killer::Combined, None)];
    const UNIT: &str = "instruction";

    fn read(scanner: &mut Scanner, subtask: Option<usize>) -> Scanned<Procesor> {
        let registers = scanner.integer("N", 2, bound(subtask) as u64)?;
        let count = scanner.integer("E", 1, bound(subtask) as u64)?;
        scanner.end_line()?;
        let mut steps = Vec::new();
        for step in 1..=count {
            let kind = scanner.integer(format_args!("the kind of instruction {step}"), 1, 2)?;
            let register = scanner.integer(format_args!("K of instruction {step}"), 1, registers)? as u32 - 1;
            steps.push(if kind == 1 {
                Step::Rotate { register, bits: scanner.integer(format_args!("M of instruction {step}"), 0, 31)? as u32 }
            } else {
                let right = scanner.integer(format_args!("L of instruction {step}"), 1, registers)? as u32 - 1;
                scanner.end_line()?;
                let result = scanner.integer(format_args!("the result of instruction {step}"), 0, u32::MAX.into())?;
                Step::Report { left: register, right, result: result as u32 }
            });
            scanner.end_line()?;
        }
        Ok(Procesor { registers: registers as usize, steps })
    }

    fn draw(family: ProcesorFamily, case: &Case, random: &mut Random) -> Procesor {
        draw::draw(family, case, random)
    }

    fn counts(&self) -> Vec<Count> {
        vec![count("N", self.registers, bound(None) as u64), count("E", self.steps.len(), bound(None) as u64)]
    }

    fn spreads(&self) -> Vec<Option<Spread>> {
        let mut rotations = Vec::new();
        let mut results = Vec::new();
        for step in &self.steps {
            match *step {
                Step::Rotate { bits, .. } => rotations.push(bits.into()),
                Step::Report { result, .. } => results.push(result.into()),
            }
        }
        vec![
            spread("N", 2, bound(None) as u64, [self.registers as u64]),
            spread("E", 1, bound(None) as u64, [self.steps.len() as u64]),
            spread("M", 0, 31, rotations),
            spread("result", 0, u32::MAX.into(), results),
        ]
    }

    fn units(&self) -> usize {
        self.steps.len()
    }

    fn prefix(&self, units: usize) -> Procesor {
        Procesor { registers: self.registers, steps: self.steps[..units].to_vec() }
    }

    fn token_name(&self, answer: &[u8], token: usize) -> Option<TokenName> {
        let has_no_solution = answer.trim_ascii() == b"-1";
        if has_no_solution || token >= self.registers {
            return None;
        }
        Some(TokenName { place: format!("register {}", token + 1), unit: "" })
    }

    fn graph(&self) -> Graph {
        let edge = |(step, number): (&Step, usize)| match *step {
            Step::Report { left, right, result } => {
                Some((left as usize, right as usize, format!("#{number}: {result}")))
            }
            Step::Rotate { .. } => None,
        };
        Graph {
            labels: (1..=self.registers).map(|register| register.to_string()).collect(),
            edges: self.steps.iter().zip(1..).filter_map(edge).collect(),
            directed: false,
        }
    }

    fn sketch(&self, mistake: Option<Mistake>) -> Vec<String> {
        sketch::sketch(self, mistake)
    }

    fn cross_checks(&self, answer: &[u64], _random: &mut Random) -> Vec<CrossCheck> {
        let values: Vec<u32> = answer.iter().map_while(|&value| value.try_into().ok()).collect();
        let holds = match values.len() {
            0 => !self.is_consistent(),
            count => count == self.registers && self.first_disagreement(&values).is_none(),
        };
        vec![CrossCheck::Direct { name: "the reports replayed on the answer", holds }]
    }
}
