use super::builtin::{Builtin, on_text};
use generators::Size::{Large, Max, Medium, Min, Small, Tiny};

pub const MAZE: Builtin = Builtin {
    name: "maze",
    title: "Through Another Maze Darkly (CCO 2021)",
    statement: "N round rooms are joined by N - 1 corridors into a tree. In every room a laser points at one of its \
        corridors. To take a step, turn the laser of your room clockwise to the next corridor, and walk through that \
        corridor. Each of Q queries starts in room 1 with all lasers in their first positions, and asks in which \
        room you are after exactly K steps. Print the answers in order, one on a line.",
    model: generators::problems::maze,
    solver: |input| solvers::maze::solve(input).ok(),
    brute: |input| on_text(brute::maze::solve, input),
    accepted: include_str!("../../examples/maze/right.cpp"),
    seconds: 8,
    mebibytes: 512,
    samples: &[(include_str!("../../samples/maze-1.in"), include_str!("../../samples/maze-1.out"))],
    subtasks: &[(4, "corridor i joins rooms i and i + 1"), (4, "N, Q <= 2000"), (12, "Q = 1"), (5, "")],
    plan: &[
        (1, Min, "max-k", 1),
        (1, Tiny, "line boundaries", 1),
        (1, Small, "line settled small-k repeated max-k", 1),
        (1, Medium, "line slowest boundaries past-32-bits", 1),
        (1, Max, "line spread", 1),
        (2, Min, "small-k", 1),
        (2, Tiny, "random star boundaries", 1),
        (2, Small, "random binary caterpillar repeated small-k", 1),
        (2, Max, "random line path star broom binary deep settled slowest boundaries past-32-bits max-k", 1),
        (3, Min, "past-32-bits", 1),
        (3, Small, "random binary deep small-k past-32-bits max-k", 2),
        (3, Small, "boundaries", 12),
        (3, Medium, "random line star caterpillar slowest spread max-k", 1),
        (3, Max, "line random deep star broom max-k", 1),
        (4, Tiny, "random", 1),
        (4, Small, "random repeated", 1),
        (4, Medium, "caterpillar binary settled boundaries repeated past-32-bits max-k", 1),
        (4, Large, "path", 1),
        (4, Max, "line random deep star broom", 1),
    ],
};
