//! A small kennel as a timeline.

use super::Dogs;
use crate::Mistake;

const MOST_DOGS: usize = 10;
const MOST_SECONDS: u32 = 48;

pub fn timeline(dogs: &Dogs, mistake: Option<Mistake>) -> Vec<String> {
    if dogs.waits.len() > MOST_DOGS {
        return Vec::new();
    }
    // Barks after T are run too, since the waits before them show.
    let barks = Dogs { seconds: dogs.seconds + super::MAX_WAIT as u32, ..dogs.clone() }.barks();
    let first = dogs.seconds.saturating_sub(MOST_SECONDS);
    let mut lines = vec![format!("seconds {first} to {}  (B barks, - waits, . sleeps)", dogs.seconds)];
    for (dog, &wait) in dogs.waits.iter().enumerate() {
        let own: Vec<u32> = barks.iter().filter(|bark| bark.1 as usize == dog).map(|bark| bark.0).collect();
        let state = |second: u32| match own.iter().find(|&&bark| bark >= second) {
            Some(&bark) if bark == second => 'B',
            Some(&bark) if bark - second <= wait => '-',
            _ => '.',
        };
        let row: String = (first..=dogs.seconds).map(state).collect();
        let count = own.iter().filter(|&&bark| bark <= dogs.seconds).count();
        let mark = if mistake.is_some_and(|mistake| mistake.token == dog) { "  ← first wrong" } else { "" };
        lines.push(format!("dog {:<2} {row}  {count}{mark}", dog + 1));
    }
    lines
}
