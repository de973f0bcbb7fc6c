//! Aimed inputs are valid for every model, and the searches get where random inputs do not.

use crate::properties::models;
use crate::*;
use generators::steer::{Climb, Constants, Guide, LargeSuggestion, Pattern, Site, Trace, part_of, suggest};

fn constants() -> Constants {
    let mut constants = Constants::default();
    constants.read("M = 10**9 + 7; B = 131; K = 17; BLOCK = 700; WORD = 'abba'", true);
    constants.read("unordered_set<int> seen; seen.reserve(700);", false);
    constants
}

fn tiny(number: u64) -> Case {
    Case::new(Seed(7), Size::Tiny, number)
}

#[track_caller]
fn assert_valid(model: &dyn Model, input: &[u8]) {
    assert_eq!(model.validate(input, STRICT), Ok(()), "{} for {}", text(input), model.summary());
}

/// Scattered, so that all kinds of input are kept.
fn any_trace(input: &[u8]) -> Trace {
    let sum: i64 = input.iter().map(|&byte| i64::from(byte)).sum();
    let site = Site { place: sum as u64 % 7, count: sum as u64 % 500, outcomes: 1, closest: Some([sum % 40, 50]) };
    Trace { sites: vec![site], is_cut_short: false }
}

#[test]
fn constants_are_put_into_valid_inputs_only() {
    let (constants, mut made) = (constants(), 0);
    for model in models() {
        let small = (0..100).filter_map(|number| suggest(&*model, &constants, &tiny(number)));
        let capped = Case { cap: Some(500), ..Case::new(Seed(7), Size::Max, 50) };
        let large = LargeSuggestion::all(&*model, &constants, &tiny(0));
        for suggested in small.chain(large.into_iter().filter_map(|large| large.draw(&*model, &capped))) {
            assert_valid(&*model, &suggested.input);
            made += 1;
        }
    }
    assert!(made > 500, "{made}");
}

#[test]
fn a_reserved_table_starts_with_the_buckets_that_gcc_gives_it() {
    let model = described("N: 1..2*10^5; A[N]: 1..10^12");
    let buckets = |source: &str| {
        let mut constants = Constants::default();
        constants.read(source, false);
        let how = LargeSuggestion::all(&model, &constants, &tiny(0)).first()?.draw(&model, &tiny(0))?.how;
        how.ends_with("buckets").then(|| numbers(how.as_bytes())[0])
    };
    for (calls, expected) in [
        ("m.reserve(1 << 20); x = 5000;", Some(1_056_323)),
        ("const int N = 1024; v.reserve(2 * n); m.rehash(N);", Some(1031)),
        ("m.reserve(1024); m.max_load_factor(0.25);", Some(1031)),
        ("m.max_load_factor( .25f ); m.reserve(1024);", Some(4349)),
        ("m.max_load_factor(0.25); m.rehash(1024);", Some(1031)),
        ("m.max_load_factor(0); m.reserve(1024);", Some(1031)),
        ("m.reserve(1e18); m.reserve", None),
        ("x = 1024; // m.reserve(1024);", None),
    ] {
        assert_eq!(buckets(&format!("unordered_map<int, int> m; {calls}")), expected, "{calls}");
    }
    assert_eq!(buckets("vector<int> v; v.reserve(1024);"), None);
}

#[test]
fn the_first_large_suggestion_collides_in_a_reserved_table_that_has_grown() {
    let model = described("N: 1..2*10^5; A[N]: 1..10^9");
    let case = Case { cap: Some(3000), ..Case::new(Seed(7), Size::Max, 0) };
    // The bucket counts are those of GCC 12.
    let tables: [(&str, &[usize], usize); 2] =
        [("", &[1031, 2179, 4703], 1), ("m.max_load_factor(0.25);", &[1031, 2179, 4703, 9497, 19183], 4)];
    for (more, counts, each) in tables {
        let mut constants = Constants::default();
        constants.read(&format!("unordered_map<int, int> m; m.reserve(1024); {more} int a[5005];"), false);
        let input = LargeSuggestion::all(&model, &constants, &tiny(0))[0].draw(&model, &case).unwrap().input;
        let steps = killers::chain_steps(&numbers(&input)[1..], counts, each);
        assert!(steps > 1_000_000, "{steps} with {more}");
    }
}

#[test]
fn the_guide_proposes_valid_inputs_only() {
    let constants = constants();
    for model in models() {
        let (mut guide, mut changed) = (Guide::new(&*model, &constants), 0);
        for number in 0..500 {
            let proposed = guide.propose(&tiny(number)).map(|suggested| suggested.input);
            changed += usize::from(proposed.is_some());
            let input = proposed.unwrap_or_else(|| drawn(&*model, Size::Tiny, number));
            assert_valid(&*model, &input);
            guide.note(&input, Some(&any_trace(&input)));
        }
        assert!(changed > 100, "{changed} for {}", model.summary());
    }
}

#[test]
fn stretched_patterns_and_their_parts_are_valid() {
    let constants = constants();
    for model in models() {
        let mut climb = Climb::new(&*model, &constants);
        let starts = Pattern::of_each_family(&*model, &tiny(0), 0);
        for number in 0..40 {
            let made = starts.get(number).filter(|_| number < 8).map(|start| climb.start(start));
            let Some((pattern, input)) = made.unwrap_or_else(|| climb.propose(&tiny(number as u64))) else { continue };
            assert_valid(&*model, &input);
            climb.note(&pattern, &any_trace(&input));
        }
        assert!(!climb.champions().is_empty());
        for pattern in climb.champions() {
            let large = pattern.input(&*model, Some(400)).unwrap();
            assert_valid(&*model, &large);
            for pattern in [None, Some(&pattern)] {
                part_of(&*model, &large, pattern, 2).inspect(|part| assert_valid(&*model, part));
            }
        }
    }
}

#[test]
fn the_guide_closes_the_gap_in_a_comparison() {
    let (model, constants) = (described("N: 2..100; A[N]: 1..10^9"), Constants::default());
    let mut guide = Guide::new(&model, &constants);
    let is_equal = |number| {
        let input = guide.propose(&tiny(number)).map_or_else(|| drawn(&model, Size::Tiny, number), |made| made.input);
        let sides = [3 * numbers(&input)[1] as i64 + numbers(&input)[2] as i64, 1_234_567_891];
        let site = Site { place: 1, count: 1, outcomes: 1, closest: Some(sides) };
        guide.note(&input, Some(&Trace { sites: vec![site], is_cut_short: false }));
        sides[0] == sides[1]
    };
    assert!((0..2000).any(is_equal));
}

#[test]
fn a_pattern_that_is_climbed_small_is_quadratic_when_large() {
    // Each 7 that comes right after a 3 looks back over all the elements before it.
    let work = |input: &[u8]| {
        let pairs = numbers(input).windows(2).map(|pair| pair == [3, 7]).collect::<Vec<_>>();
        (0..).zip(pairs).filter(|&(_, is_slow)| is_slow).map(|(before, _)| before).sum::<u64>()
    };
    let (model, constants) = (described("N: 1..10^5; A[N]: 0..99"), Constants::default());
    let mut climb = Climb::new(&model, &constants);
    let starts = Pattern::of_each_family(&model, &tiny(0), 0);
    let best = |patterns: &[Pattern]| patterns.iter().map(|each| work(&each.input(&model, Some(2000)).unwrap())).max();
    for number in 0..4000 {
        let made = starts.get(number).map_or_else(|| climb.propose(&tiny(number as u64)), |start| climb.start(start));
        if let Some((pattern, input)) = made {
            let threes = numbers(&input).iter().filter(|&&value| value == 3).count() as u64;
            let site = |place, count| Site { place, count, ..Site::default() };
            let sites = vec![site(1, threes), site(2, work(&input))];
            climb.note(&pattern, &Trace { sites, is_cut_short: false });
        }
    }
    let (climbed, drawn) = (best(&climb.champions()).unwrap(), best(&starts).unwrap());
    assert!(climbed > 2000 * 2000 / 5 && drawn < 2000 * 2000 / 50, "{climbed} {drawn}");
}
