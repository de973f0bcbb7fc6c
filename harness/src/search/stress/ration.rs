//! Whether the brute is asked about an aimed input. Such inputs do not fit the grid of sizes: a brute that cannot
//! afford a large prime may be quick on a pseudoprime. So each kind earns its own credit.

use crate::task::Problem;
use std::collections::HashMap;
use std::time::Duration;

/// At most this part of the workers' time in a turn, and a grace, goes to runs which give nothing or were not needed.
const LOSS_SHARE: f64 = 0.3;
const LOSS_GRACE: Duration = Duration::from_millis(200);
/// A kind is given up once the brute has run out this often, and once more for every so many answers.
const STRIKES: u32 = 2;
const ANSWERS_PER_STRIKE: u32 = 4;
/// An answer that was not needed counts as a loss above this.
const QUICK: Duration = Duration::from_millis(5);
/// Up to so many bytes, an input is worth so much waiting.
const ALLOWANCES: [(usize, Duration); 2] = [(512, Duration::from_millis(100)), (128 << 10, Duration::from_millis(400))];
/// The credit is kept apart for inputs whose lengths differ by this factor.
const KIND_FACTOR: usize = 4;
const PRIZED_ALLOWANCE: Duration = Duration::from_secs(1);
const OPTIONAL_ALLOWANCE: Duration = Duration::from_millis(400);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Claim {
    /// Inputs of one kind cost the brute about the same.
    pub kind: usize,
    pub risk: Risk,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Risk {
    /// The input is at a scale where the brute has kept up.
    Affordable,
    /// It may lie past that.
    Bold,
    /// It is bold, but one of a few known killers that are worth a longer wait, until one proves too much.
    Prized,
    /// It is there for the solution's time, or is much like others.
    Optional,
}

#[derive(Clone, Copy, Default)]
struct Record {
    finished: u32,
    ran_out: u32,
}

pub struct Ration {
    records: HashMap<Claim, Record>,
    lost: Duration,
    full_time: Duration,
    /// With no clock, nothing depends on time until the brute runs out, so that the run repeats.
    minds_the_time: bool,
    /// This says whether the user chose the brute's time.
    is_fixed: bool,
}

impl Claim {
    /// This is for an input that may have any values.
    pub fn by_length(input: &[u8], is_optional: bool) -> Claim {
        Claim::bold(input.len().max(1).ilog(KIND_FACTOR) as usize, is_optional)
    }

    pub fn bold(kind: usize, is_optional: bool) -> Claim {
        Claim { kind, risk: if is_optional { Risk::Optional } else { Risk::Bold } }
    }
}

impl Ration {
    pub fn new(problem: &Problem, minds_the_time: bool) -> Ration {
        let (full_time, is_fixed) = (problem.brute_time(), problem.fixed_brute_time.is_some());
        Ration { records: HashMap::new(), lost: Duration::ZERO, full_time, minds_the_time, is_fixed }
    }

    /// `worked` is the time that all workers together have had in this stage.
    pub fn allowance(&self, claim: Claim, bytes: usize, worked: Duration) -> Option<Duration> {
        if !self.minds_the_time {
            return Some(self.full_time);
        }
        let Record { finished, ran_out } = self.records.get(&claim).copied().unwrap_or_default();
        let is_safe = ran_out == 0
            && match claim.risk {
                Risk::Affordable | Risk::Prized => true,
                Risk::Bold => finished > 0,
                Risk::Optional => false,
            };
        let has_credit = claim.risk != Risk::Prized && ran_out < STRIKES + finished / ANSWERS_PER_STRIKE;
        let can_lose_more = self.lost <= worked.mul_f64(LOSS_SHARE) + LOSS_GRACE;
        let worth = match ALLOWANCES.iter().find(|&&(most, _)| bytes <= most) {
            _ if self.is_fixed => self.full_time,
            _ if claim.risk == Risk::Prized => PRIZED_ALLOWANCE,
            Some(&(_, time)) => time,
            None if claim.risk == Risk::Optional => OPTIONAL_ALLOWANCE,
            None => self.full_time,
        };
        (is_safe || has_credit && can_lose_more).then_some(worth.min(self.full_time))
    }

    pub fn note(&mut self, claim: Claim, has_finished: bool, took: Duration) {
        let record = self.records.entry(claim).or_default();
        record.finished += u32::from(has_finished);
        record.ran_out += u32::from(!has_finished);
        self.minds_the_time |= !has_finished;
        if !has_finished || claim.risk == Risk::Optional && took > QUICK {
            self.lost += took;
        }
    }
}
