//! Procesor.
//!
//! A report makes one register's starting value a rotation of another's, XOR a mask. A union-find over whole registers
//! composes these maps, with the first register of each group as its root. A report inside a group limits the root's
//! value alone; those are settled at the end, and the root takes the smallest value left. O((N + E) log N).

mod candidates;
mod forest;

use crate::reader::Reader;
use crate::{Unusable, printer};
use forest::{Forest, Map};

const MAX_REGISTERS: u64 = 100_000;
const MAX_INSTRUCTIONS: usize = 100_000;

/// The smallest starting values that agree with the log, on one line, or `-1`.
pub fn solve(input: &[u8]) -> Result<Vec<u8>, Unusable> {
    let mut reader = Reader::new(input);
    let register_count = reader.number(2..=MAX_REGISTERS)? as usize;
    let reports = read_reports(reader, register_count)?;
    Ok(match Forest::new(register_count).smallest_values(reports) {
        Some(values) => printer::join(values, u32::MAX, b' '),
        None => b"-1\n".to_vec(),
    })
}

/// Says that the starting value of `second` is `map` of the starting value of `first`.
#[derive(Clone, Copy)]
struct Report {
    first: u32,
    second: u32,
    map: Map,
}

fn read_reports(mut reader: Reader, register_count: usize) -> Result<Vec<Report>, Unusable> {
    let instruction_count = reader.count(MAX_INSTRUCTIONS)?;
    reader.require_room_for(3 * instruction_count)?;
    let mut turns = vec![0u8; register_count];
    let mut reports = Vec::with_capacity(instruction_count);
    for _ in 0..instruction_count {
        let (kind, first) = (reader.count(2)?, reader.index(register_count)?);
        if kind == 1 {
            turns[first] = (turns[first] + reader.number(0..=31)? as u8) % 32;
        } else {
            let second = reader.index(register_count)?;
            let result = reader.number(0..=u32::MAX.into())? as u32;
            let to_second_now = Map { turn: turns[first].into(), mask: result };
            let to_second_at_start = Map { turn: turns[second].into(), mask: 0 }.inverse();
            let map = to_second_now.then(to_second_at_start);
            reports.push(Report { first: first as u32, second: second as u32, map });
        }
    }
    reader.finish()?;
    Ok(reports)
}
