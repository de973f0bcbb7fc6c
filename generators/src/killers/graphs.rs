//! Graphs that hurt shortest paths, flows and union-find.

use super::network::{EdgeOrder, Labels, Network, Weight, ask_about_the_ends, rebuild};
use super::recipe::Recipe;
use crate::SizeHints;
use crate::editable::{ColumnKind, EditableInput};
use crate::model::DrawError;
use crate::size_hints::Branches;

pub const LONG_PATHS: u64 = 3;
pub const ANTI_SPFA: u64 = 4;
pub const ANTI_DIJKSTRA: u64 = 3;
pub const ANTI_FLOW: u64 = 3;
pub const ANTI_UNION_FIND: u64 = UNIONS.len() as u64;

/// A grid this narrow has many routes of nearly one length, and still a long way to correct.
const GRID_ROWS: usize = 8;
/// Weights up to 10^9 can be halved twice for each.
const SHORTCUT_LEVELS: usize = 14;
const PLAIN: (Labels, EdgeOrder) = (Labels::InOrder, EdgeOrder::AsBuilt);
const MIXED: (Labels, EdgeOrder) = (Labels::ShuffledBetween, EdgeOrder::Shuffled);

fn drawn<'m>(
    recipe: &mut Recipe<'m, '_>,
    edges_per_vertex: Option<i128>,
    looks: (Labels, EdgeOrder),
    build: impl Fn(&mut Network),
) -> Result<EditableInput<'m>, DrawError> {
    drawn_with_hints(recipe, &SizeHints { edges_per_vertex, ..SizeHints::one_test() }, looks, build)
}

fn drawn_with_hints<'m>(
    recipe: &mut Recipe<'m, '_>,
    size_hints: &SizeHints,
    looks: (Labels, EdgeOrder),
    build: impl Fn(&mut Network),
) -> Result<EditableInput<'m>, DrawError> {
    let mut editable = recipe.editable(size_hints)?;
    rebuild(&mut editable, looks, &mut recipe.random, &|network, _| build(network));
    ask_about_the_ends(&mut editable);
    Ok(editable)
}

fn path(network: &mut Network, weight: Weight) {
    while network.has_room(1, 1) {
        network.sink = network.grow(network.sink, weight);
    }
}

/// The first has its edges in order, which even a brute gets through in one sweep.
pub fn long_path<'m>(recipe: &mut Recipe<'m, '_>) -> Result<EditableInput<'m>, DrawError> {
    let (looks, weight) =
        [(PLAIN, Weight::Most), (MIXED, Weight::Most), (PLAIN, Weight::Least)][recipe.variant(LONG_PATHS) as usize];
    let mut editable = drawn(recipe, Some(1), looks, |network| path(network, weight))?;
    // The weights may lie on the vertices.
    editable.set_columns(|column| {
        let extreme = if let Weight::Least = weight { column.low } else { column.high };
        (column.kind == ColumnKind::Value && column.len() > 1).then(|| vec![extreme; column.len()])
    });
    Ok(editable)
}

pub fn anti_spfa<'m>(recipe: &mut Recipe<'m, '_>) -> Result<EditableInput<'m>, DrawError> {
    match recipe.variant(ANTI_SPFA) {
        0 => drawn(recipe, Some(2), MIXED, fan),
        1 => drawn(recipe, Some(2), MIXED, grid),
        2 => drawn(recipe, Some(2), (Labels::InOrder, EdgeOrder::Reversed), fan),
        _ => drawn(recipe, Some(1), (Labels::InOrder, EdgeOrder::Reversed), |network| path(network, Weight::Any)),
    }
}

/// Builds a light path, and a worse edge from the source to each vertex on it: every round improves them all a little.
fn fan(network: &mut Network) {
    if network.has_room(1, 1) {
        network.sink = network.grow(0, Weight::Light(0));
    }
    while network.has_room(1, 2) {
        network.sink = network.grow(network.sink, Weight::Light(0));
        network.join(0, network.sink, Weight::Light(2 * network.sink));
    }
}

/// Builds a grid with light edges across and random ones along.
fn grid(network: &mut Network) {
    while network.has_room(1, 2) {
        let next = network.vertices;
        let along = next.checked_sub(GRID_ROWS);
        let across = (!next.is_multiple_of(GRID_ROWS)).then(|| next - 1);
        network.sink =
            network.grow(along.unwrap_or(next - 1), if along.is_some() { Weight::Any } else { Weight::Light(0) });
        if let (Some(_), Some(across)) = (along, across) {
            network.join(across, next, Weight::Light(0));
        }
    }
}

pub fn anti_dijkstra<'m>(recipe: &mut Recipe<'m, '_>) -> Result<EditableInput<'m>, DrawError> {
    match recipe.variant(ANTI_DIJKSTRA) {
        0 => drawn(recipe, Some(2), PLAIN, hub),
        1 => drawn(recipe, Some(2), PLAIN, late_shortcuts),
        _ => drawn(recipe, Some(2), (Labels::InOrder, EdgeOrder::Reversed), late_shortcuts),
    }
}

/// Each vertex of a light path finds a shorter way to one hub, which has many edges of its own.
fn hub(network: &mut Network) {
    let steps = network.room_for(2, 3).saturating_sub(1);
    if steps == 0 {
        return;
    }
    let end = (0..steps).fold(0, |from, _| network.grow(from, Weight::Light(0)));
    let hub = network.grow(end, Weight::Light(1));
    for step in 0..steps {
        network.join(step, hub, Weight::Light(2 * (steps - step) + 1));
        network.sink = network.grow(hub, Weight::Most);
    }
}

/// Each stage has a shortcut through a vertex that first seems far away. A queue in the wrong order, or with keys that
/// are not lowered, finds it only after all the later stages, and does them again.
fn late_shortcuts(network: &mut Network) {
    for level in (0..SHORTCUT_LEVELS).cycle() {
        if !network.has_room(3, 5) {
            return;
        }
        let start = network.sink;
        let far = network.grow(start, Weight::Halved(2 * level));
        let near = network.grow(start, Weight::Light(0));
        network.sink = network.grow(start, Weight::Halved(2 * level + 1));
        network.join(near, far, Weight::Light(0));
        network.join(far, network.sink, Weight::Light(0));
    }
}

pub fn anti_flow<'m>(recipe: &mut Recipe<'m, '_>) -> Result<EditableInput<'m>, DrawError> {
    match recipe.variant(ANTI_FLOW) {
        0 => drawn(recipe, Some(2), PLAIN, |network| diamonds(network, false)),
        1 => drawn(recipe, Some(2), MIXED, ladder),
        _ => drawn(recipe, Some(2), PLAIN, |network| diamonds(network, true)),
    }
}

/// Each diamond doubles the shortest paths. They lead to the sink through a narrow edge, or else nowhere.
fn diamonds(network: &mut Network, is_dead_end: bool) {
    let mut tip = 0;
    while network.has_room(4, 5) {
        let [left, right] = [(); 2].map(|()| network.grow(tip, Weight::Most));
        tip = network.grow(left, Weight::Most);
        network.join(right, tip, Weight::Most);
    }
    if network.has_room(1, 1) {
        network.sink = network.grow(if is_dead_end { 0 } else { tip }, Weight::Light(1));
    }
}

/// Builds two wide rails with narrow rungs. A path that takes a rung carries little, and opens it for the next one.
fn ladder(network: &mut Network) {
    let mut rails = [0, 0];
    while network.has_room(3, 5) {
        rails = rails.map(|rail| network.grow(rail, Weight::Most));
        network.join(rails[0], rails[1], Weight::Light(1));
    }
    if rails[0] != rails[1] {
        network.sink = network.grow(rails[0], Weight::Most);
        network.join(rails[1], network.sink, Weight::Most);
    }
}

/// This says which sets are joined.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Unions {
    /// One growing set, named by its first element, takes in a new element.
    Star,
    /// One growing set, named by its latest element, takes in a new element.
    Chain,
    /// The two sets always have one size.
    Halves,
}

/// The flag says whether the older set is named first. The labels decide where the lower root wins, and the branches where
/// joining is the last kind of row.
const UNIONS: [(Unions, bool, Labels, Branches); 7] = [
    (Unions::Chain, true, Labels::Reversed, Branches::InOrder),
    (Unions::Chain, false, Labels::InOrder, Branches::InOrder),
    (Unions::Star, true, Labels::InOrder, Branches::InOrder),
    (Unions::Star, false, Labels::Reversed, Branches::InOrder),
    (Unions::Halves, true, Labels::InOrder, Branches::InOrder),
    (Unions::Chain, true, Labels::InOrder, Branches::Reversed),
    (Unions::Chain, false, Labels::Reversed, Branches::Reversed),
];

/// The weights rise, so that Kruskal's algorithm keeps the order. Questions come after all joining, and start where
/// it did: at the deep end of a chain.
pub fn anti_union_find<'m>(recipe: &mut Recipe<'m, '_>) -> Result<EditableInput<'m>, DrawError> {
    let (kind, is_old_first, labels, branches) = UNIONS[recipe.variant(ANTI_UNION_FIND) as usize].clone();
    let size_hints = SizeHints { branches: Some(branches), ..SizeHints::one_test() };
    drawn_with_hints(recipe, &size_hints, (labels, EdgeOrder::AsBuilt), |network| {
        let asks_at_the_end = kind != Unions::Star && !network.rules.is_forest();
        let unions = network.room_for(1, 1).saturating_sub(asks_at_the_end.into());
        let mut joined: Vec<usize> = (1..=unions).collect();
        if kind == Unions::Halves {
            crate::sort::by_key(&mut joined, |vertex| vertex.trailing_zeros().into());
        }
        for (rank, &new) in joined.iter().enumerate() {
            let old = match kind {
                Unions::Star => 0,
                Unions::Chain => new - 1,
                Unions::Halves => new & (new - 1),
            };
            let (a, b) = if is_old_first || network.rules.rooted { (old, new) } else { (new, old) };
            network.join(a, b, Weight::Light(rank));
        }
        network.vertices += unions;
        while unions > 1 && asks_at_the_end && network.has_room(0, 1) {
            network.join(0, unions, Weight::Most);
            if !network.rules.multi {
                break;
            }
        }
    })
}
