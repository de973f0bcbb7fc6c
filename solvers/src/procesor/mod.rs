//! Procesor.
//!
//! A report makes one register's starting value a rotation of another's, XOR a mask. A union-find over whole registers
//! composes these maps, with the first register of each group as its root. A report inside a group limits the root's
//! value alone; those are applied at the end, and the root takes the smallest value left. O((N + E) log N),
//! with one thread reading while another unites.

mod candidates;
mod forest;
mod map;

use std::sync::mpsc;

use crate::reader::{Reader, Text};
use crate::threads::Threads;
use crate::{Unusable, printer};
use forest::{Forest, Report};
use map::Map;

const MAX_REGISTERS: usize = 100_000;
const MAX_INSTRUCTIONS: usize = 100_000;
/// So many instructions are read before their reports are handed on.
const BATCH: usize = 4_096;

/// Gives the smallest starting values that agree with the log, on one line, or `-1`.
pub fn solve(input: &[u8]) -> Result<Vec<u8>, Unusable> {
    solve_on(Threads::for_input(input), input)
}

pub(crate) fn solve_on(threads: Threads, input: &[u8]) -> Result<Vec<u8>, Unusable> {
    let log = Log::open(input)?;
    let forest = match threads {
        Threads::One => {
            let mut forest = Forest::new(log.register_count);
            log.read_reports(|batch| forest.add(&batch))?;
            forest
        }
        Threads::Two => {
            let (sender, batches) = mpsc::channel();
            let (read, forest) = threads.join(
                move || log.read_reports(|batch| drop(sender.send(batch))),
                || {
                    let mut forest = Forest::new(log.register_count);
                    batches.into_iter().for_each(|batch| forest.add(&batch));
                    forest
                },
            );
            read.map(|()| forest)?
        }
    };
    Ok(match forest.smallest_values() {
        Some(values) => printer::join(&values, b' ', threads),
        None => b"-1\n".to_vec(),
    })
}

#[derive(Clone, Copy)]
struct Log<'a> {
    register_count: usize,
    instruction_count: usize,
    instructions: Text<'a>,
}

impl Log<'_> {
    fn open(input: &[u8]) -> Result<Log<'_>, Unusable> {
        let mut text = Text::new(input);
        let register_count = text.number(2..=MAX_REGISTERS)?;
        let instruction_count = text.number(1..=MAX_INSTRUCTIONS)?;
        text.require_room_for(3 * instruction_count)?;
        Ok(Log { register_count, instruction_count, instructions: text })
    }

    fn read_reports(self, mut hand_on: impl FnMut(Vec<Report>)) -> Result<(), Unusable> {
        let mut turns = vec![0; self.register_count];
        self.instructions.read_all(|reader| {
            for done in (0..self.instruction_count).step_by(BATCH) {
                let batch_size = BATCH.min(self.instruction_count - done);
                let mut reports = Vec::with_capacity(batch_size);
                for _ in 0..batch_size {
                    reports.extend(read_instruction(reader, &mut turns)?);
                }
                hand_on(reports);
            }
            Ok(())
        })
    }
}

/// Notes a rotation in `turns`, or returns a report.
#[inline(always)]
fn read_instruction(reader: &mut Reader, turns: &mut [u8]) -> Result<Option<Report>, Unusable> {
    let (kind, first) = (reader.count(2)?, reader.index(turns.len())?);
    if kind == 1 {
        turns[first] = (turns[first] + reader.number(0..=31)? as u8) % 32;
        return Ok(None);
    }
    let second = reader.index(turns.len())?;
    let result = reader.number(0..=u32::MAX.into())? as u32;
    let to_second_now = Map { turn: turns[first].into(), mask: result };
    let to_second_at_start = Map { turn: turns[second].into(), mask: 0 }.inverse();
    Ok(Some(Report { first: first as u32, second: second as u32, map: to_second_now.then(to_second_at_start) }))
}
