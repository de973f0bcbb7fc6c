//! Seeded checks that the paths agree: one thread and two, clean text and untidy, and that damage never panics.

use std::fmt::Write;

use crate::threads::Threads;
use crate::{Unusable, dogs, maze, procesor};

type Solve = fn(&[u8]) -> Result<Vec<u8>, Unusable>;
type Draw = fn(&mut Random, usize) -> String;

const PROBLEMS: [(Solve, Draw); 3] =
    [(maze_both_ways, draw_maze), (dogs::solve, draw_dogs), (procesor_both_ways, draw_procesor)];

fn maze_both_ways(input: &[u8]) -> Result<Vec<u8>, Unusable> {
    let answer = maze::solve_on(Threads::One, input);
    assert!(answer == maze::solve_on(Threads::Two, input), "threads differ on {}", input.escape_ascii());
    answer
}

fn procesor_both_ways(input: &[u8]) -> Result<Vec<u8>, Unusable> {
    let answer = procesor::solve_on(Threads::One, input);
    assert!(answer == procesor::solve_on(Threads::Two, input), "threads differ on {}", input.escape_ascii());
    answer
}

/// The random numbers come from SplitMix64.
struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((mixed ^ mixed >> 31) % bound as u64) as usize
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }
}

/// Draws a path, a deep tree, a random tree or a chain of hubs, with random lasers.
fn draw_tree(random: &mut Random, room_count: usize) -> Vec<Vec<usize>> {
    let mut neighbours = vec![Vec::new(); room_count];
    let shape = random.below(4);
    for room in 1..room_count {
        let parent = [room - 1, room - 1 - random.below(room.min(4)), random.below(room), (room - 1) / 9 * 9][shape];
        for (from, to) in [(room, parent), (parent, room)] {
            let place = random.below(neighbours[from].len() + 1);
            neighbours[from].insert(place, to);
        }
    }
    neighbours
}

fn maze_text(neighbours: &[Vec<usize>], queries: &[u64]) -> String {
    let mut text = format!("{} {}\n", neighbours.len(), queries.len());
    for doors in neighbours {
        write!(text, "{}", doors.len()).unwrap();
        doors.iter().for_each(|door| write!(text, " {}", door + 1).unwrap());
        text.push('\n');
    }
    queries.iter().for_each(|steps| writeln!(text, "{steps}").unwrap());
    text
}

fn draw_maze(random: &mut Random, size: usize) -> String {
    let queries: Vec<_> = (0..size).map(|_| 1_000_000_000_000_000 >> random.below(50)).collect();
    maze_text(&draw_tree(random, size), &queries)
}

fn draw_dogs(random: &mut Random, size: usize) -> String {
    let mut text = format!("{size}\n");
    (0..size).for_each(|_| writeln!(text, "{}", 1 + random.below(4)).unwrap());
    writeln!(text, "{}", 3 * size).unwrap();
    for _ in 0..3 * size {
        let barker = random.below(size);
        writeln!(text, "{} {}", barker + 1, (barker + 1 + random.below(size - 1)) % size + 1).unwrap();
    }
    text + "100\n"
}

fn draw_procesor(random: &mut Random, size: usize) -> String {
    let mut values: Vec<u32> = (0..size).map(|_| (random.below(1 << 31) as u32).wrapping_mul(3)).collect();
    let mut text = format!("{size} {}\n", 2 * size);
    for _ in 0..2 * size {
        let (first, second, turn) = (random.below(size), random.below(size), random.below(32));
        if random.below(4) == 0 {
            values[first] = values[first].rotate_right(turn as u32);
            writeln!(text, "1 {} {turn}", first + 1).unwrap();
        } else {
            writeln!(text, "2 {} {}\n{}", first + 1, second + 1, values[first] ^ values[second]).unwrap();
        }
    }
    text
}

#[test]
fn maze_agrees_with_walking() {
    const STEPS: usize = 400_000;
    let mut random = Random(1);
    for room_count in [2, 3, 20, 255, 256, 600, 3_000, 70_000].repeat(4) {
        let neighbours = draw_tree(&mut random, room_count);
        let (mut room, mut lasers) = (0, vec![0; room_count]);
        let mut step = |_| {
            lasers[room] = (lasers[room] + 1) % neighbours[room].len();
            room = neighbours[room][lasers[room]];
            room + 1
        };
        let walk: Vec<_> = (0..STEPS).map(&mut step).collect();
        let queries: Vec<_> = (0..5_000).map(|_| 1 + (random.below(STEPS) >> random.below(8)) as u64).collect();
        let expected: String = queries.iter().map(|&steps| format!("{}\n", walk[steps as usize - 1])).collect();
        let answer = maze_both_ways(maze_text(&neighbours, &queries).as_bytes());
        assert!(answer == Ok(expected.into_bytes()), "wrong with {room_count} rooms");
    }
}

#[test]
fn maze_refuses_a_tree_with_one_door_moved() {
    let mut random = Random(2);
    for room_count in [3, 12, 40, 2_000].repeat(100) {
        let mut neighbours = draw_tree(&mut random, room_count);
        let doors = &mut neighbours[random.below(room_count)];
        let door = random.below(doors.len());
        doors[door] = (doors[door] + 1 + random.below(room_count - 1)) % room_count;
        assert_eq!(maze_both_ways(maze_text(&neighbours, &[1]).as_bytes()), Err(Unusable));
    }
}

#[test]
fn procesor_hands_on_many_batches() {
    let answer = procesor_both_ways(draw_procesor(&mut Random(3), 20_000).as_bytes()).unwrap();
    assert_eq!(answer.split(|&byte| byte == b' ').count(), 20_000);
}

#[test]
fn untidy_text_reads_like_clean_text() {
    let mut random = Random(4);
    for (solve, draw) in PROBLEMS {
        for size in [2, 10, 300].repeat(20) {
            let clean = draw(&mut random, size);
            let prefixes = random.pick(&[&[""][..], &["", "0", "000"], &["", "+", "+0", "00000000000000000000000"]]);
            let mut untidy = String::from(random.pick(&["", "\u{feff}"]));
            for token in clean.split_ascii_whitespace() {
                untidy += &random.pick(&[" ", "\r\n", "\t", "\n\n", " \x0C"]).repeat(random.pick(&[1, 1, 1, 70]));
                untidy += random.pick(prefixes);
                untidy += token;
            }
            assert_eq!(solve(untidy.as_bytes()), Ok(solve(clean.as_bytes()).unwrap()), "on {untidy:?}");
        }
    }
}

#[test]
fn a_stray_byte_is_refused_anywhere() {
    let mut random = Random(5);
    for (solve, draw) in PROBLEMS {
        for stray in (0..=u8::MAX).filter(|byte| !byte.is_ascii_digit() && !byte.is_ascii_whitespace() && *byte != b'+')
        {
            let mut input = draw(&mut random, 200).into_bytes();
            input.insert(random.below(input.len() + 1), stray);
            assert_eq!(solve(&input), Err(Unusable), "on {}", input.escape_ascii());
        }
    }
}

#[test]
fn damaged_input_never_panics() {
    let mut random = Random(6);
    for (solve, draw) in PROBLEMS {
        for size in [2, 5, 30, 300].repeat(250) {
            let mut input = draw(&mut random, size).into_bytes();
            for _ in 0..=random.below(3) {
                let (place, byte) = (random.below(input.len()), random.pick(b"0123456789 \n+"));
                match random.below(3) {
                    0 => input[place] = byte,
                    1 => input.insert(place, byte),
                    _ => drop(input.remove(place)),
                }
            }
            let _ = solve(&input);
        }
    }
}

#[test]
fn numbers_of_every_length_are_printed() {
    let numbers: Vec<u32> =
        (0..10).flat_map(|power| [10u32.pow(power) - 1, 10u32.pow(power), u32::MAX >> power]).collect();
    let expected = numbers.iter().map(u32::to_string).collect::<Vec<_>>().join(" ") + "\n";
    for threads in [Threads::One, Threads::Two] {
        assert_eq!(crate::printer::join(&numbers, b' ', threads), expected.as_bytes());
    }
}
