//! Procesor: a report says of 32 pairs of starting bits whether they differ. Take the bits from most to least
//! significant; one that is still free becomes 0, and a graph search sets all the bits that this forces.

const MAX_REPORTS: usize = 80_000;

/// Each of a report's two registers sees it in this form.
#[derive(Clone)]
struct Report {
    /// This register had been rotated right by so many bits.
    own_turn: usize,
    other_register: usize,
    other_turn: usize,
    result: u64,
}

/// Gives the smallest starting values that agree with the log, or `-1`.
///
/// Affords any log with at most 80 000 reports (`2 K L`), each of which is 32 edges of the graph.
pub fn solve(input: &str) -> Option<String> {
    let reports = read_reports(input);
    if reports.iter().map(Vec::len).sum::<usize>() / 2 > MAX_REPORTS {
        return None;
    }
    let Some(registers) = smallest_bits(&reports) else {
        return Some("-1\n".to_owned());
    };
    let value = |bits: &[Option<bool>; 32]| (0..32).map(|bit| u32::from(bits[bit] == Some(true)) << bit).sum();
    Some(crate::join(registers.iter().map(value), ' '))
}

/// Lists, for each register, the reports that name it.
fn read_reports(input: &str) -> Vec<Vec<Report>> {
    let mut next = crate::reader(input);
    let (register_count, instruction_count) = (next() as usize, next());
    let mut turns = vec![0; register_count];
    let mut reports = vec![Vec::new(); register_count];
    for _ in 0..instruction_count {
        let (kind, k) = (next(), next() as usize - 1);
        if kind == 1 {
            turns[k] = (turns[k] + next() as usize) % 32;
        } else {
            let (l, result) = (next() as usize - 1, next());
            reports[k].push(Report { own_turn: turns[k], other_register: l, other_turn: turns[l], result });
            reports[l].push(Report { own_turn: turns[l], other_register: k, other_turn: turns[k], result });
        }
    }
    reports
}

/// Gives every starting bit of every register, or `None` if the reports contradict each other.
fn smallest_bits(reports: &[Vec<Report>]) -> Option<Vec<[Option<bool>; 32]>> {
    let mut bits = vec![[None; 32]; reports.len()];
    let mut to_visit = Vec::new();
    for first_register in 0..reports.len() {
        for first_bit in (0..32).rev() {
            if bits[first_register][first_bit].is_none() {
                bits[first_register][first_bit] = Some(false);
                to_visit.push((first_register, first_bit, false));
            }
            while let Some((register, bit, value)) = to_visit.pop() {
                for report in &reports[register] {
                    let place_in_result = (bit + 32 - report.own_turn) % 32;
                    let other_bit = (place_in_result + report.other_turn) % 32;
                    let forced = value ^ (report.result >> place_in_result & 1 == 1);
                    match bits[report.other_register][other_bit].replace(forced) {
                        None => to_visit.push((report.other_register, other_bit, forced)),
                        Some(known) if known != forced => return None,
                        Some(_) => {}
                    }
                }
            }
        }
    }
    Some(bits)
}
