use super::parse;
use crate::random::{Draws, Random};
use rand::SeedableRng;

/// Each capital letter after a `$` stands for one of its alternatives. The first of them leads to an end.
const GRAMMAR: [(char, &str); 9] = [
    ('B', "$L|$L; $B|$L\n$B|"),
    ('L', "$C|$C, $L|tree($E) $G|graph($E, $E) $G, $L"),
    (
        'C',
        "N: $E..$E $V|N, A[$R]: {$A, $A} $V|S: string($A, '\"a-z') $V|P[$R]: permutation $V|repeat $R { $B } $M|-07|1e3|\
         'go'|either { $B } or { $B }|either { 'a' } or { 'b' }|glue { $B }|require $T|let K = $E|K -= $E|K = $E|\
         add $E to S|remove ($E, $E) from S",
    ),
    ('R', "$A|I in $E..$E"),
    ('A', "$E|$E..$E"),
    (
        'V',
        "|decimals 2 $V|width 3 $V|where $T $V|distinct $V|sorted descending $V|prime $V|\
         covering $V|balanced|from 0 $V",
    ),
    (
        'M',
        "|inline $M|distinct X $M|sorted (X, Y) $M|sorted X $M|symmetric diagonal $E|disjoint $E..$E|\
         polygon (X, Y) anticlockwise",
    ),
    ('G', "|directed $G|as U V $G|route $E to all $G|from 0 $G"),
    ('T', "$E < $E|$E = $E >= $E|$T and $T|$T or $T|not $T|($T)|$E in {$A, $A}|$E not in S|($E, $E) in S|prime($E)"),
];
const EXPRESSIONS: &str = "N|7|0.50|(1+'x')|$E + $E|$E-$E|$E*$E|$E/$E % $E|-$E|$E^$E|($E)|A[$E]|min($E, $E)|count($T)";

fn expanded(pattern: &str, depth: u32, random: &mut Random) -> String {
    let mut pieces = pattern.split('$');
    let mut text = pieces.next().unwrap().to_string();
    for piece in pieces {
        let rule = GRAMMAR.iter().find(|(letter, _)| piece.starts_with(*letter)).map_or(EXPRESSIONS, |rule| rule.1);
        let alternatives: Vec<&str> = rule.split('|').collect();
        let chosen = if depth == 0 { alternatives[0] } else { random.pick(&alternatives) };
        text += &(expanded(chosen, depth.saturating_sub(1), random) + &piece[1..]);
    }
    text
}

#[test]
fn a_printed_tree_parses_to_the_same_tree_with_the_same_places() {
    for seed in 0..2000 {
        let written = expanded("$B", 7, &mut Random::seed_from_u64(seed));
        let tree = match parse(&written) {
            Ok(tree) => tree,
            // A range cannot start with a quote, which the grammar above does not know.
            Err(error) if error.message.starts_with("expected a range") => continue,
            Err(error) => panic!("seed {seed}: {}", error.render(&written, usize::MAX)),
        };
        let (text, placed) = tree.clone().printed();
        let again = parse(&text).unwrap_or_else(|error| panic!("seed {seed}: {}", error.render(&text, usize::MAX)));
        assert_eq!(again, tree, "seed {seed}: {written}\nwas printed as\n{text}");
        assert_eq!(format!("{again:?}"), format!("{placed:?}"), "seed {seed}: {text}");
    }
}
