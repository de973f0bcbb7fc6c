//! maze: a tree of rooms with a laser in each, and queries that ask where the walk is after K steps.

mod draw;
mod edit;
mod family;
mod plan;
mod sketch;
mod tactics;
mod tours;

use super::{BuiltIn, PlanLine, count, one_per_line, spread};
use crate::killers::Killer;
use crate::minimize::Editable;
use crate::random::Random;
use crate::scanner::{Scanned, Scanner};
use crate::shapes::{Adjacency, Components, shuffled_labels};
use crate::{Case, Count, CrossCheck, Graph, Mistake, Size, Spread, TokenName};
use family::MazeFamily;
use rand::Rng;

const MAX_COUNT: u64 = 800_000;
const MAX_K: u64 = 1_000_000_000_000_000;

#[derive(Clone)]
pub struct Maze {
    /// Each room lists its neighbours, clockwise from its laser. Rooms count from 0.
    doors: Adjacency,
    queries: Vec<u64>,
}

/// Gives the most rooms and queries of a subtask.
fn bounds(subtask: Option<usize>) -> (u64, u64) {
    match subtask {
        Some(2) => (2000, 2000),
        Some(3) => (MAX_COUNT, 1),
        _ => (MAX_COUNT, MAX_COUNT),
    }
}

impl Maze {
    fn rooms(&self) -> usize {
        self.doors.vertices()
    }

    fn asking(&self, queries: Vec<u64>) -> Maze {
        Maze { doors: self.doors.clone(), queries }
    }

    fn relabelled(&self, label: impl Fn(u32) -> u32) -> Maze {
        let arcs = self.doors.arcs();
        let doors = Adjacency::from_arcs(self.rooms(), arcs.map(|(room, next)| (label(room), label(next))));
        Maze { doors, queries: self.queries.clone() }
    }
}

/// Checks that the lists describe one tree. `line_starts` says where each room's line began.
fn check_tree(doors: &Adjacency, line_starts: &[usize], scanner: &Scanner) -> Scanned<()> {
    let rooms = doors.vertices() as u32;
    let listed_by = Adjacency::from_arcs(rooms as usize, doors.arcs().map(|(room, next)| (next, room)));
    let mut lists_us = vec![u32::MAX; rooms as usize];
    let mut components = Components::new(rooms as usize);
    let complain = |room: u32, expected: &str, found: String| {
        let mut complaint = scanner.broken(expected, found);
        complaint.at = line_starts[room as usize];
        Err(complaint)
    };
    for room in 0..rooms {
        listed_by.of(room).iter().for_each(|&other| lists_us[other as usize] = room);
        for &next in doors.of(room) {
            let (here, there) = (room + 1, next + 1);
            if std::mem::replace(&mut lists_us[next as usize], u32::MAX) != room {
                return if doors.of(next).contains(&room) {
                    complain(room, "each neighbour once", format!("room {there} twice"))
                } else {
                    let found = format!("that room {here} lists room {there}, which does not list it");
                    complain(room, "corridors that both rooms list", found)
                };
            }
            if room <= next && !components.join(room, next) {
                return complain(room, "a tree", format!("a cycle through rooms {here} and {there}"));
            }
        }
    }
    if components.count > 1 {
        return complain(rooms - 1, "a tree", format!("{} groups of rooms with no way between them", components.count));
    }
    Ok(())
}

impl BuiltIn for Maze {
    type Family = MazeFamily;

    const NAME: &str = "maze";
    const SUMMARY: &str = "N Q; for each room `k c1 ... ck`, its neighbours clockwise from the laser; Q lines K\n\
        2 <= N <= 800000, 1 <= Q <= 800000, 1 <= K <= 10^15; the rooms form a tree";
    const HARDEST: &[MazeFamily] = &[MazeFamily::Line, MazeFamily::Deep, MazeFamily::Star, MazeFamily::Random];
    const PLAN: &[PlanLine<MazeFamily>] = plan::PLAN;
    const KILLERS: &[(Killer, Option<Size>)] = &[
        (Killer::RoundNumbers, Some(Size::Small)),
        (Killer::ExactPowers, None),
        (Killer::CppHash, Some(Size::Max)),
        (Killer::PythonHash, None),
        (Killer::JavaHash, None),
        (Killer::AntiQuicksort, None),
        (Killer::Combined, None),
    ];
    const UNIT: &str = "query";
    const WIDEST_VALUES: u128 = MAX_K as u128;

    fn read(scanner: &mut Scanner, subtask: Option<usize>) -> Scanned<Maze> {
        let (most_rooms, most_queries) = bounds(subtask);
        let rooms = scanner.integer("N", 2, most_rooms)?;
        let count = scanner.integer("Q", 1, most_queries)?;
        scanner.end_line()?;
        let mut doors = Adjacency::empty();
        let mut line_starts = Vec::new();
        for room in 1..=rooms {
            let degree = scanner.integer(format_args!("the number of corridors of room {room}"), 1, rooms - 1)?;
            line_starts.push(scanner.token_at);
            for _ in 0..degree {
                let next = scanner.integer(format_args!("a neighbour of room {room}"), 1, rooms)?;
                if next == room {
                    return Err(scanner.wrong_token(format_args!("a neighbour of room {room} other than itself")));
                }
                if subtask == Some(1) && next.abs_diff(room) != 1 {
                    return Err(scanner.wrong_token(format_args!("a room numbered next to {room}, as in subtask 1")));
                }
                doors.targets.push(next as u32 - 1);
            }
            doors.end_vertex();
            scanner.end_line()?;
        }
        check_tree(&doors, &line_starts, scanner)?;
        let mut queries = Vec::new();
        for query in 1..=count {
            queries.push(scanner.integer(format_args!("K of query {query}"), 1, MAX_K)?);
            scanner.end_line()?;
        }
        Ok(Maze { doors, queries })
    }

    fn draw(family: MazeFamily, case: &Case, random: &mut Random) -> Maze {
        draw::draw(family, case, random)
    }

    fn counts(&self) -> Vec<Count> {
        vec![count("N", self.rooms(), MAX_COUNT), count("Q", self.queries.len(), MAX_COUNT)]
    }

    fn spreads(&self) -> Vec<Option<Spread>> {
        vec![
            spread("N", 2, MAX_COUNT, [self.rooms() as u64]),
            spread("Q", 1, MAX_COUNT, [self.queries.len() as u64]),
            spread("K", 1, MAX_K, self.queries.iter().copied()),
        ]
    }

    fn all_numbers(&self) -> Vec<crate::minimize::Scalar> {
        self.query_numbers()
    }

    fn units(&self) -> usize {
        self.queries.len()
    }

    fn prefix(&self, units: usize) -> Maze {
        self.asking(self.queries[..units].to_vec())
    }

    fn token_name(&self, _answer: &[u8], token: usize) -> Option<TokenName> {
        Some(TokenName { place: format!("query {}, K = {}", token + 1, self.queries.get(token)?), unit: "room " })
    }

    fn graph(&self) -> Graph {
        let rooms = 0..self.rooms() as u32;
        let corridors = self.doors.arcs();
        Graph {
            labels: rooms.map(|room| format!("{}\nlaser on {}", room + 1, self.doors.of(room)[0] + 1)).collect(),
            edges: corridors.filter(|(a, b)| a < b).map(|(a, b)| (a as usize, b as usize, String::new())).collect(),
            directed: false,
        }
    }

    fn sketch(&self, mistake: Option<Mistake>) -> Vec<String> {
        sketch::sketch(self, mistake)
    }

    fn cross_checks(&self, answer: &[u64], random: &mut Random) -> Vec<CrossCheck> {
        let early = self.asking((0..1000).map(|_| random.random_range(1..=1_000_000)).collect());
        let labels = shuffled_labels(random, self.rooms(), 1);
        let renamed = |&room: &u64| labels.get((room as usize).wrapping_sub(1)).map_or(0, |&new| u64::from(new) + 1);
        vec![
            CrossCheck::Easier { name: "early queries", input: early.text() },
            CrossCheck::Twin {
                name: "a relabelled input",
                input: self.relabelled(|room| labels[room as usize]).text(),
                answer: one_per_line(answer.iter().map(renamed)),
            },
        ]
    }
}
