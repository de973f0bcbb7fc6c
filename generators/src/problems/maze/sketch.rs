//! A small maze as text: the tree, and the walk up to the wrong step.

use super::{Maze, tours::Tours};
use crate::Mistake;
use crate::shapes::rooted::Rooted;

const MOST_ROOMS: usize = 12;
const MOST_STEPS: usize = 18;

pub fn sketch(maze: &Maze, mistake: Option<Mistake>) -> Vec<String> {
    if maze.rooms() > MOST_ROOMS {
        return Vec::new();
    }
    let mut lines = tree(maze);
    if let Some(&k) = maze.queries.get(mistake.map_or(0, |mistake| mistake.token)) {
        lines.extend(walk(maze, k));
    }
    lines
}

fn tree(maze: &Maze) -> Vec<String> {
    let Rooted { parent, preorder } = Rooted::new(&maze.doors);
    let mut indents = vec![String::new(); maze.rooms()];
    let mut lines = Vec::new();
    for (place, &room) in preorder.iter().enumerate() {
        let above = parent[room as usize];
        let is_last = preorder[place + 1..].iter().all(|&later| parent[later as usize] != above);
        let (branch, below) = match (room, is_last) {
            (0, _) => ("", ""),
            (_, true) => ("└─ ", "   "),
            (_, false) => ("├─ ", "│  "),
        };
        let indent = indents[above as usize].clone();
        let laser = match maze.doors.of(room) {
            [first, _, ..] => format!("  (laser on {})", first + 1),
            _ => String::new(),
        };
        lines.push(format!("{indent}{branch}{}{laser}", room + 1));
        indents[room as usize] = indent + below;
    }
    lines
}

fn walk(maze: &Maze, k: u64) -> Vec<String> {
    let tours = Tours::of(&maze.doors);
    let steps = tours.earliest_like(k);
    let mut lasers = vec![0; maze.rooms()];
    let mut room = 0;
    let mut visited = vec!["1".to_string()];
    for _ in 0..steps {
        let doors = maze.doors.of(room);
        lasers[room as usize] = (lasers[room as usize] + 1) % doors.len();
        room = doors[lasers[room as usize]];
        visited.push((room + 1).to_string());
    }
    visited[steps as usize] = format!("[{}]", room + 1);
    let skipped = visited.len().saturating_sub(MOST_STEPS);
    let start = if skipped > 0 { "… " } else { "" };
    let mut lines = vec![format!("walk to step {steps}: {start}{}", visited[skipped..].join(" → "))];
    if steps != k {
        lines.push(format!("it repeats every {} steps by then, so step {k} is like step {steps}", tours.period));
    }
    lines
}
