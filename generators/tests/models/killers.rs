//! The known killers are valid for every model, and each does to its victim what its name says.

use crate::properties::{models, pinned_models};
use crate::*;
use sha2::{Digest, Sha256};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

const COUNT: usize = 3000;
/// Random inputs of that size cost each victim far less.
const QUADRATIC: usize = COUNT * COUNT / 50;
const ARRAY: &str = "N: 1..2*10^5; A[N]: 1..10^9";
const GRAPH: &str = "N: 2..10^5, M: 1..2*10^5; graph(N, M) connected, W: 1..10^9";
/// A new killer gets a row of its own, so that the hash of the others stays as it was released.
const PINS: &[(&str, &str)] = &[
    ("the others", "53060a9830f74eca"),
    ("pypy-hash", "16b33bbdf78f24bc"),
    ("java-sort", "679f1c2b96039a2e"),
    ("cpp-reserve", "8ca8d144a108852f"),
];

fn killer(model: &dyn Model, name: &str, number: u64) -> Vec<u8> {
    let family = model.families().iter().position(|family| family.name == name);
    assert!(family.is_some(), "no {name}");
    model.draw(&Case { family, cap: Some(COUNT), ..Case::new(Seed(7), Size::Max, number) }).unwrap()
}

fn killer_numbers(description: &str, name: &str, number: u64) -> Vec<i128> {
    numbers(&killer(&described(description), name, number))
}

fn small_cases(model: &dyn Model) -> Vec<Case> {
    let killers = model.families().iter().enumerate().filter(|(_, family)| family.killer.is_some());
    let scales = [(Size::Min, None, 2), (Size::Tiny, None, 12), (Size::Small, None, 4), (Size::Max, Some(300), 7)];
    let mut cases = Vec::new();
    for (family, _) in killers {
        for (size, cap, count) in scales {
            cases.extend((0..count).map(|number| Case {
                family: Some(family),
                cap,
                ..Case::new(Seed(7), size, number)
            }));
        }
    }
    cases
}

#[test]
fn every_killer_is_valid_and_keeps_its_cases() {
    let mut hashes = vec![Sha256::new(); PINS.len()];
    let pinned = pinned_models().len();
    for (place, model) in models().into_iter().enumerate() {
        for case in small_cases(&*model) {
            let input = model.draw(&case).unwrap();
            assert_eq!(model.validate(&input, STRICT), Ok(()), "{case:?} of {}", model.summary());
            if place < pinned {
                let name = model.families()[model.family_of(&case)].name;
                hashes[PINS.iter().position(|&(pinned, _)| pinned == name).unwrap_or(0)].update(input);
            }
        }
    }
    let hashes: Vec<String> = hashes.into_iter().map(|hash| format!("{:x}", hash.finalize())[..16].into()).collect();
    assert_eq!(hashes, PINS.iter().map(|&(_, hash)| hash).collect::<Vec<_>>());
}

#[test]
fn killers_keep_to_a_subtask() {
    let model = Described::new(ARRAY, &["N <= 50 and A <= 5000", ""]).unwrap();
    for case in small_cases(&model) {
        let input = numbers(&model.draw(&Case { subtask: Some(1), ..case }).unwrap());
        assert!(input[0] <= 50 && input.iter().all(|&value| value <= 5000), "{case:?}");
    }
}

/// Both ways, with the vertices counted from 0.
fn neighbours(input: &[i128]) -> Vec<Vec<(usize, i128)>> {
    let mut neighbours = vec![Vec::new(); input[0] as usize];
    for &[a, b, weight] in input[2..].as_chunks().0 {
        neighbours[a as usize - 1].push((b as usize - 1, weight));
        neighbours[b as usize - 1].push((a as usize - 1, weight));
    }
    neighbours
}

/// The distances from the first vertex, and how many edges were looked at. It does not skip stale entries.
fn dijkstra(neighbours: &[Vec<(usize, i128)>]) -> (Vec<i128>, usize) {
    let (mut distances, mut steps) = (vec![i128::MAX; neighbours.len()], 0);
    let mut heap = BinaryHeap::from([Reverse((0, 0))]);
    distances[0] = 0;
    while let Some(Reverse((_, vertex))) = heap.pop() {
        for &(next, weight) in &neighbours[vertex] {
            steps += 1;
            if distances[vertex] + weight < distances[next] {
                distances[next] = distances[vertex] + weight;
                heap.push(Reverse((distances[next], next)));
            }
        }
    }
    (distances, steps)
}

#[test]
fn the_long_path_is_the_heaviest_from_the_first_vertex_to_the_last() {
    for number in 0..2 {
        let distances = dijkstra(&neighbours(&killer_numbers(GRAPH, "long-path", number))).0;
        assert_eq!(distances[COUNT - 1], (COUNT as i128 - 1) * 1_000_000_000);
    }
}

#[test]
fn stale_entries_make_dijkstra_quadratic() {
    assert!(dijkstra(&neighbours(&killer_numbers(GRAPH, "anti-dijkstra", 0))).1 > QUADRATIC);
}

#[test]
fn a_queue_makes_shortest_paths_quadratic() {
    let steps = |number| {
        let neighbours = neighbours(&killer_numbers(GRAPH, "anti-spfa", number));
        let (mut distances, mut is_queued) = (vec![i128::MAX; neighbours.len()], vec![false; neighbours.len()]);
        let (mut queue, mut steps) = (VecDeque::from([0]), 0);
        distances[0] = 0;
        while let Some(vertex) = queue.pop_front() {
            is_queued[vertex] = false;
            for &(next, weight) in &neighbours[vertex] {
                steps += 1;
                if distances[vertex] + weight < distances[next] {
                    distances[next] = distances[vertex] + weight;
                    queue.extend((!std::mem::replace(&mut is_queued[next], true)).then_some(next));
                }
            }
        }
        steps
    };
    assert!((0..3).any(|number| steps(number) > QUADRATIC));
}

#[test]
fn union_find_gets_deep_whichever_branch_joins_and_whichever_root_wins() {
    let description = "N: 1..10^5, Q: 1..10^5; repeat Q { either { 0, U: 1..N, V: 1..N } or { 1, U: 1..N, V: 1..N } }";
    for (joining, winner) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
        let deepest = |number| {
            let input = killer_numbers(description, "anti-union-find", number);
            let (mut up, mut deepest) = ((0..=input[0] as usize).collect::<Vec<_>>(), 0);
            for &[kind, a, b] in input[2..].as_chunks().0 {
                let roots = [a, b].map(|vertex| {
                    let next = |&at: &usize| (up[at] != at).then_some(up[at]);
                    let path: Vec<usize> = std::iter::successors(Some(vertex as usize), next).collect();
                    path.iter().for_each(|&at| up[at] = path[path.len() - 1]);
                    deepest = deepest.max(path.len());
                    path[path.len() - 1]
                });
                if kind == joining {
                    up[roots[1 - winner]] = roots[winner];
                }
            }
            deepest
        };
        assert!((0..7).any(|number| deepest(number) > COUNT / 3), "{joining} {winner}");
    }
}

#[test]
fn quicksort_round_the_middle_gets_quadratic() {
    let mut values = killer_numbers(ARRAY, "anti-quicksort", 0).split_off(1);
    let (mut parts, mut steps) = (vec![(0, COUNT as isize - 1)], 0);
    while let Some((first, last)) = parts.pop() {
        let (pivot, mut left, mut right) = (values[(first + last) as usize / 2], first, last);
        while left <= right {
            left += values[left as usize..].iter().take_while(|&&value| value < pivot).count() as isize;
            right -= values[..=right as usize].iter().rev().take_while(|&&value| value > pivot).count() as isize;
            if left <= right {
                values.swap(left as usize, right as usize);
                (left, right) = (left + 1, right - 1);
            }
        }
        steps += (last - first) as usize;
        parts.extend([(first, right), (left, last)].into_iter().filter(|(first, last)| first < last));
    }
    assert!(values.is_sorted() && steps > QUADRATIC, "{steps}");
}

/// Says whether Java finds too many runs to merge them. It turns the falling ones that it meets.
fn has_too_many_runs(values: &mut [i128]) -> bool {
    let mut start = 0;
    for _ in 0..67 {
        let [first, second, ..] = values[start..] else { return false };
        let goes_on = |pair: &&[i128]| if first > second { pair[0] >= pair[1] } else { pair[0] <= pair[1] };
        let end = start + 1 + values[start..].windows(2).take_while(goes_on).count();
        values[start..end].sort_unstable();
        // Java 11 would count the two as one.
        assert!(start == 0 || values[start - 1] > values[start]);
        start = end;
    }
    true
}

/// Counts the elements that Java's partitions round two pivots go over. Other parts are sorted at no cost.
fn dual_pivot_steps(values: &mut [i128]) -> usize {
    let (mut parts, mut steps) = (vec![values], 0);
    while let Some(part) = parts.pop() {
        if part.len() < 47 {
            continue;
        }
        let (last, gap) = (part.len() - 1, (part.len() >> 3) + (part.len() >> 6) + 1);
        let places = [0, 1, 2, 3, 4].map(|nth| last / 2 + nth * gap - 2 * gap);
        let mut samples = places.map(|place| part[place]);
        samples.sort_unstable();
        if !samples.is_sorted_by(|a, b| a < b) {
            continue;
        }
        places.into_iter().zip(samples).for_each(|(place, sample)| part[place] = sample);
        part.swap(0, places[1]);
        part.swap(last, places[3]);
        let (mut below, mut at, mut above) = (1, 1, last);
        while at < above {
            if part[at] > samples[3] {
                above = (at..above).rfind(|&place| part[place] <= samples[3]).unwrap_or(at);
                part.swap(at, above);
            }
            if part[at] < samples[1] {
                part.swap(at, below);
                below += 1;
            }
            at += 1;
        }
        part.swap(0, below - 1);
        part.swap(last, above);
        steps += part.len();
        parts.extend(part.get_disjoint_mut([0..below - 1, below..above, above + 1..last + 1]).unwrap());
    }
    steps
}

#[test]
fn the_sort_of_java_settles_four_elements_in_a_pass() {
    let narrow = "N: 1..2*10^5; A[N]: 1..1500";
    for (description, least) in [(ARRAY, COUNT * COUNT / 9), ("N: 1..2001; A[N]: 1..N", 430_000), (narrow, 650_000)] {
        let mut values = killer_numbers(description, "java-sort", 0).split_off(1);
        assert!(has_too_many_runs(&mut values), "{description}");
        let steps = dual_pivot_steps(&mut values);
        assert!(steps > least, "{steps} for {description}");
    }
    assert!(dual_pivot_steps(&mut killer_numbers(ARRAY, "uniform", 0)[1..]) < QUADRATIC);
}

fn words(description: &str, name: &str, number: u64) -> Vec<Vec<u8>> {
    text(&killer(&described(description), name, number)).split_whitespace().map(Vec::from).collect()
}

#[test]
fn matching_that_starts_over_gets_quadratic() {
    let words = words("S: string(1..10^6, \"a-z\"); T: string(1..len(S), \"a-z\")", "near-match", 0);
    let matched = |window: &[u8]| window.iter().zip(&words[1]).take_while(|(a, b)| a == b).count();
    assert!(words[0].windows(words[1].len()).map(matched).sum::<usize>() > QUADRATIC);
}

#[test]
fn the_halves_of_a_thue_morse_word_collide_for_any_odd_base() {
    let word = &words("S: string(1..10^6, \"a-z\")", "thue-morse", 0)[0];
    let hash =
        |part: &[u8]| part.iter().fold(0_u64, |hash, &letter| hash.wrapping_mul(131).wrapping_add(letter.into()));
    assert!(word[..1024] != word[1024..2048] && hash(&word[..1024]) == hash(&word[1024..2048]));
}

#[test]
fn numbers_have_the_property_that_they_are_named_for() {
    let divisors = |&number: &i128| {
        let small = (1..=number.isqrt()).filter(|divisor| number % divisor == 0);
        small.map(|divisor| if divisor * divisor == number { 1 } else { 2 }).sum::<u32>()
    };
    let counts = |name| killer_numbers("A[40]: 1..10^9", name, 0).iter().map(divisors).collect::<Vec<_>>();
    assert!(counts("big-primes").iter().all(|&count| count == 2));
    assert!(counts("semiprimes").iter().all(|count| (3..=6).contains(count)));
    assert_eq!(counts("many-divisors").into_iter().max(), Some(1344));
}

#[test]
fn a_queue_whose_keys_are_not_lowered_gets_exponential() {
    let input = killer_numbers("N: 2..10^5, M: 1..2*10^5; graph(N, M) directed, W: 1..10^9", "anti-dijkstra", 1);
    let mut edges = vec![Vec::new(); input[0] as usize + 1];
    input[2..].as_chunks().0.iter().for_each(|&[a, b, weight]| edges[a as usize].push((b as usize, weight)));
    let (mut distances, mut is_queued) = (vec![i128::MAX; edges.len()], vec![false; edges.len()]);
    let (mut heap, mut steps) = (BinaryHeap::from([Reverse((0, 1))]), 0);
    distances[1] = 0;
    while let Some(Reverse((_, vertex))) = heap.pop().filter(|_| steps <= 10 * QUADRATIC) {
        (is_queued[vertex], steps) = (false, steps + 1);
        for &(next, weight) in &edges[vertex] {
            if distances[vertex] + weight < distances[next] {
                distances[next] = distances[vertex] + weight;
                heap.extend(
                    (!std::mem::replace(&mut is_queued[next], true)).then_some(Reverse((distances[next], next))),
                );
            }
        }
    }
    assert!(steps > 10 * QUADRATIC, "{steps}");
}

#[test]
fn prefix_sums_and_xors_are_the_same_keys_as_the_values() {
    let keys = |name, number, fold: fn(i128, i128) -> i128| {
        let mut keys = killer_numbers("N: 1..2*10^5; A[N]: 0..10^9", name, number).split_off(1);
        (1..keys.len()).for_each(|at| keys[at] = fold(keys[at - 1], keys[at]));
        keys.sort_unstable();
        keys
    };
    for (name, sums, xors) in [("python-hash", 2, 4), ("pypy-hash", 1, 2)] {
        let plain = keys(name, 0, |_, value| value);
        assert!(plain == keys(name, sums, |sum, value| sum + value), "{name}");
        assert!(plain == keys(name, xors, |xor, value| xor ^ value), "{name}");
    }
}

/// Counts the slots that PyPy's table passes over while it takes these keys.
fn pypy_probes(keys: &[i128]) -> usize {
    let (mut slots, mut known, mut probes) = (vec![None; 16], Vec::new(), 0);
    let mut insert = |slots: &mut [Option<usize>], key: usize| {
        let (mut at, mut perturb) = (key % slots.len(), key);
        while slots[at].is_some_and(|other| other != key) {
            (at, perturb, probes) = ((5 * at + perturb + 1) % slots.len(), perturb >> 5, probes + 1);
        }
        slots[at].replace(key).is_none()
    };
    for &key in keys {
        known.extend(insert(&mut slots, key as usize).then_some(key as usize));
        if 3 * known.len() >= 2 * slots.len() {
            slots = vec![None; 4 * slots.len()];
            known.iter().for_each(|&key| assert!(insert(&mut slots, key)));
        }
    }
    probes
}

#[test]
fn the_table_of_pypy_gets_quadratic_on_its_own_killer_only() {
    for description in [ARRAY, "N: 1..2*10^5; A[N]: 1..2000", "N: 1..2*10^5; A[N]: 10^6..10^18"] {
        let probes = |name| pypy_probes(&killer_numbers(description, name, 0)[1..]);
        assert!(probes("pypy-hash") > 5 * QUADRATIC && probes("python-hash") < QUADRATIC, "{description}");
    }
}

/// Counts the keys that GCC's table passes over. It goes through these bucket counts, with so many for each key.
pub fn chain_steps(keys: &[i128], bucket_counts: &[usize], buckets_each: usize) -> usize {
    let mut counts = bucket_counts.iter().copied();
    let (mut buckets, mut size, mut steps) = (vec![Vec::new(); counts.next().unwrap()], 0, 0);
    for key in keys.iter().map(|&key| key as usize) {
        let chain = &buckets[key % buckets.len()];
        let found = chain.iter().rev().position(|&other| other == key);
        steps += found.unwrap_or(chain.len());
        if found.is_some() {
            continue;
        }
        size += 1;
        let mut homeless = vec![key];
        if size * buckets_each > buckets.len() {
            homeless.extend(std::mem::replace(&mut buckets, vec![Vec::new(); counts.next().unwrap()]).concat());
        }
        let count = buckets.len();
        homeless.into_iter().for_each(|key| buckets[key % count].push(key));
    }
    steps
}

#[test]
fn a_table_with_a_size_or_a_load_factor_gets_quadratic() {
    // GCC 12 has these bucket counts after `reserve` of 3000, 6000 and 12000, and after `max_load_factor(0.25)`.
    let tables: [(&[usize], usize); 4] =
        [(&[3209], 1), (&[6427], 1), (&[12011], 1), (&[47, 97, 199, 409, 823, 1741, 3739, 7517, 15173], 4)];
    for description in [ARRAY, "N: 1..2*10^5; A[N]: 1..10^6"] {
        for (number, (counts, each)) in (0..).zip(tables) {
            let steps = |name| chain_steps(&killer_numbers(description, name, number)[1..], counts, each);
            assert!(steps("cpp-reserve") > QUADRATIC && steps("cpp-hash") < QUADRATIC, "{number} of {description}");
        }
    }
}

#[test]
fn a_single_semiprime_is_first_a_square_and_then_a_product() {
    let model = described("T: 1..100; repeat T { X: 1..10^12 }");
    let family = model.families().iter().position(|family| family.name == "semiprimes");
    let single = |number| model.draw(&Case { family, cap: Some(1), ..Case::new(Seed(7), Size::Tiny, number) }).unwrap();
    assert_eq!([0, 1].map(|number| numbers(&single(number))[1]), [999_983 * 999_983, 999_983 * 999_979]);
}
