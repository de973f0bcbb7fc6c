//! Checks that rows make their figure, and says which rows do not.

use super::across::Fault;
use super::schema::Figure;
use crate::shapes::polygon::{FEWEST_VERTICES, Flaw, PolygonRules, Turn, point};

pub fn fault(figure: &Figure, pairs: &[[i128; 2]]) -> Option<Fault> {
    match figure {
        Figure::Disjoint(_) => overlap(pairs),
        Figure::Polygon(polygon) => polygon_fault(polygon.rules, pairs),
    }
}

fn overlap(intervals: &[[i128; 2]]) -> Option<Fault> {
    let mut by_start: Vec<([i128; 2], usize)> =
        intervals.iter().copied().zip(0..).filter(|([start, end], _)| start <= end).collect();
    by_start.sort_unstable();
    let overlapping =
        by_start.iter().zip(by_start.iter().skip(1)).filter(|(([_, end], _), ([start, _], _))| start <= end);
    let (later, earlier) = overlapping.map(|(&(_, a), &(_, b))| (a.max(b), a.min(b))).min()?;
    Some(Fault::new(later, "disjoint intervals", format!("that number {} overlaps number {}", later + 1, earlier + 1)))
}

fn polygon_fault(rules: PolygonRules, pairs: &[[i128; 2]]) -> Option<Fault> {
    let points: Vec<_> = pairs.iter().map_while(|&pair| point(pair)).collect();
    if points.len() < pairs.len() {
        return Some(Fault::new(points.len(), "a polygon's coordinates within 10^18, decimals included", "more"));
    }
    let last = pairs.len().saturating_sub(1);
    let edge = |from: usize| format!("from vertex {} to {}", from + 1, (from + 1) % pairs.len() + 1);
    let not_simple = |row, found: String| Fault::new(row, "a simple polygon", found);
    Some(match rules.flaw(&points)? {
        Flaw::TooFew => Fault::new(last, format!("at least {FEWEST_VERTICES} vertices"), pairs.len().to_string()),
        Flaw::Repeat { earlier, later } => {
            not_simple(later, format!("that vertex {} repeats vertex {}", later + 1, earlier + 1))
        }
        Flaw::Reversal(vertex) => not_simple(vertex, format!("that it doubles back at vertex {}", vertex + 1)),
        Flaw::Crossing { earlier, later } => {
            not_simple(later, format!("that the edge {} meets that {}", edge(later), edge(earlier)))
        }
        Flaw::Runs(Turn::Left) => Fault::new(last, "a clockwise polygon", "a counterclockwise one"),
        Flaw::Runs(_) => Fault::new(last, "a counterclockwise polygon", "a clockwise one"),
        Flaw::Dent(vertex) => Fault::new(vertex, "a convex polygon", format!("a dent at vertex {}", vertex + 1)),
        Flaw::Straight(vertex) => {
            Fault::new(vertex, "a strict polygon", format!("vertex {} in line with its neighbours", vertex + 1))
        }
    })
}
