//! The family in which each variable's magnitude, pattern and count vary apart. The other styles do one thing to all
//! variables, and so never meet a bug that needs a huge height, a tiny radius and equal points at once.
//!
//! A case's choices depend on its seed and number alone. So a small case shows what the large one of its number does.

mod pattern;
mod share;
mod window;

use super::Drawer;
use crate::language::anatomy::Counted;
use crate::language::schema::{Block, Item, Schema, VarId};
use crate::random::{Draws, Random};
use crate::shapes::tree::TreeShape;
use crate::{Case, Size};
use pattern::{Curve, Outliers, Pattern, Place, Role};
use rand::Rng;
use share::{LogShare, Share};

/// In a phase that has mostly one branch, one row in so many takes any, so that the run is also observed.
const OTHER_BRANCH_ONE_IN: u32 = 6;
const EQUAL_ROWS_ONE_IN: u32 = 5;

pub struct Apart {
    theme: Theme,
    phases: Vec<Phase>,
    nesting: Nesting,
    /// Each variable has an entry, which is used if it is a count.
    counts: Vec<CountShare>,
    /// Each variable's pattern was chosen for this row of the list around its own.
    outer_rows: Vec<usize>,
    latest: i128,
    pub tree_shape: TreeShape,
    pub shuffles_labels: bool,
    /// If set, a graph's edges crowd on few vertices, and the others are idle.
    pub has_a_core: bool,
}

/// The rows of a list come in phases, such as building a shape, sweeping it, and repeating one query.
struct Phase {
    end: Share,
    branching: Branching,
    patterns: Vec<Pattern>,
}

#[derive(Clone, Copy)]
enum Branching {
    Any,
    InTurn,
    Only(usize),
    Mostly(usize),
}

/// This says how the lists inside another differ, as the rows of a grid or the tests of a file do.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Nesting {
    Alike,
    /// One pattern runs through them all.
    Joined,
    Anew,
}

/// This is what a count keeps of the size that its case allows.
#[derive(Clone, Copy)]
enum CountShare {
    All,
    Uniform,
    Part(Share),
    LogPart(LogShare),
    /// It is the last power of two that fits, plus this.
    NearPower(i128),
}

/// These choices hold for a whole case. Left to each variable and phase, they would hardly ever agree.
struct Theme {
    is_clean: bool,
    /// Each variable has one.
    roles: Vec<Role>,
    /// Each phase has only the branch of its number.
    takes_branches_in_order: bool,
}

impl Theme {
    fn any(schema: &Schema, random: &mut Random) -> Theme {
        let mut roles = vec![Role::Value; schema.variables.len()];
        note_indexes(&schema.root, random.pick(&[Role::Index, Role::OrderlyIndex]), &mut roles);
        Theme { is_clean: random.random(), roles, takes_branches_in_order: !random.one_in(3) }
    }

    fn pattern_for(&self, var: VarId, random: &mut Random) -> Pattern {
        Pattern::any(self.roles[var], self.is_clean, random)
    }
}

/// Any number that an earlier one bounds may be an index, even if no list has that length.
fn note_indexes(block: &Block, role: Role, roles: &mut [Role]) {
    for item in &block.items {
        match item {
            Item::Number(number) if !number.high.variables().is_empty() => roles[number.var] = role,
            Item::Rows(rows) => note_indexes(&rows.body, role, roles),
            Item::Either(branches) => branches.iter().for_each(|branch| note_indexes(branch, role, roles)),
            _ => {}
        }
    }
}

impl Phase {
    fn any(theme: &Theme, nth: usize, end: Share, random: &mut Random) -> Phase {
        let mut patterns: Vec<Pattern> = (0..theme.roles.len()).map(|var| theme.pattern_for(var, random)).collect();
        let role = |var: VarId| theme.roles[var];
        // Values meet only where they share a window, and lists are nearly equal only where they share a pattern.
        for var in (1..patterns.len()).filter(|&var| role(var) == role(var - 1) && role(var) != Role::OrderlyIndex) {
            let before = patterns[var - 1];
            let own = &mut patterns[var];
            match random.random_weighted(&[6, 3, 1, 1]) {
                0 => {}
                1 => own.window = before.window,
                2 => (own.window, own.curve) = (before.window, before.curve),
                _ => (own.window, own.curve, own.salt) = (before.window, before.curve, before.salt),
            }
        }
        // All rows are then equal but for the same few: outliers, or a tiny hard case among idle rows.
        if random.one_in(EQUAL_ROWS_ONE_IN) {
            let live_rows = if theme.is_clean && random.random() { Outliers::None } else { Outliers::few(random) };
            for pattern in &mut patterns {
                (pattern.curve, pattern.outliers) = (Curve::constant(random), live_rows);
            }
        }
        let is_the_only_phase = nth == 0 && end == Share::ALL;
        let branch = random.random::<u16>().into();
        let branching = if theme.takes_branches_in_order && !is_the_only_phase {
            Branching::Only(nth)
        } else {
            random.pick(&[Branching::Any, Branching::Any, Branching::InTurn, Branching::Mostly(branch)])
        };
        Phase { end, branching, patterns }
    }
}

impl CountShare {
    fn any(random: &mut Random) -> CountShare {
        match random.random_weighted(&[8, 2, 1, 1, 3, 1, 1]) {
            0 => CountShare::All,
            1 => CountShare::Uniform,
            2 => CountShare::Part(Share::HALF),
            3 => CountShare::Part(Share::any(random)),
            4 => CountShare::LogPart(LogShare::any(random)),
            5 => CountShare::NearPower(random.pick(&[-1, 0, 1, 2])),
            _ => CountShare::Part(Share::NONE),
        }
    }
}

impl Apart {
    pub fn new(schema: &Schema, counted: &[Counted], case: &Case) -> Apart {
        let random = &mut Case::new(case.seed, Size::Min, case.number).random("apart");
        let has_branches = schema.variables.iter().any(|variable| variable.branch_depth > 0);
        let phase_count = 1 + random.random_weighted(if has_branches { &[2, 2, 1] } else { &[15, 3, 2] });
        let are_equal = random.random();
        let end = |nth| if are_equal { Share::new(nth, phase_count) } else { Share::any(random) };
        let mut ends: Vec<Share> = (1..phase_count).map(end).chain([Share::ALL]).collect();
        ends.sort_unstable();
        let mut counts: Vec<CountShare> = schema.variables.iter().map(|_| CountShare::any(random)).collect();
        let all = (0..counts.len()).filter(|&var| schema.variables[var].is_count);
        let (tests, lengths): (Vec<VarId>, Vec<VarId>) = all.partition(|&var| counted[var] == Counted::Tests);
        // Only a lone test can take all of a total.
        if random.random() {
            tests.into_iter().for_each(|var| counts[var] = CountShare::Part(Share::NONE));
        }
        // One count keeps the case at its size.
        if !lengths.is_empty() {
            let near_power = CountShare::NearPower(random.pick(&[-1, 0, 1, 2]));
            counts[random.pick(&lengths)] = if random.one_in(8) { near_power } else { CountShare::All };
        }
        let theme = Theme::any(schema, random);
        Apart {
            phases: ends.into_iter().enumerate().map(|(nth, end)| Phase::any(&theme, nth, end, random)).collect(),
            theme,
            nesting: random.pick(&[Nesting::Alike, Nesting::Alike, Nesting::Joined, Nesting::Anew, Nesting::Anew]),
            counts,
            outer_rows: vec![0; schema.variables.len()],
            latest: 0,
            tree_shape: TreeShape::any_or_branching(random),
            shuffles_labels: !random.one_in(4),
            has_a_core: random.one_in(6),
        }
    }

    /// `usual` is the count that the case's size asks for.
    pub fn count(&self, var: VarId, low: i128, usual: i128, random: &mut Random) -> i128 {
        let count = match self.counts[var] {
            CountShare::All => usual,
            CountShare::Uniform => random.uniform(low.min(usual), usual),
            CountShare::Part(share) => share.of(usual),
            CountShare::LogPart(share) => share.of(usual),
            CountShare::NearPower(more) => (1 << usual.max(1).ilog2()) + more,
        };
        count.min(usual).max(low)
    }

    /// Gives a row's phase, and its place in that.
    fn phase_at(&self, Place { row, rows }: Place) -> (usize, Place) {
        let mut start = 0;
        for (nth, phase) in self.phases.iter().enumerate() {
            let end = phase.end.of(rows as i128) as usize;
            if row < end {
                return (nth, Place { row: row - start, rows: end - start });
            }
            start = end;
        }
        (0, Place { row: 0, rows: 1 })
    }

    fn branch(&self, place: Place, count: usize, random: &mut Random) -> usize {
        match self.phases[self.phase_at(place).0].branching {
            Branching::InTurn => place.row % count,
            Branching::Only(branch) => branch % count,
            Branching::Mostly(branch) if !random.one_in(OTHER_BRANCH_ONE_IN) => branch % count,
            Branching::Mostly(_) | Branching::Any => random.random_range(0..count),
        }
    }

    /// `places` are those in the variable's own list, and in the list around that.
    fn value(&mut self, var: VarId, range: (i128, i128), places: [Place; 2], random: &mut Random) -> i128 {
        let [mut place, outer] = places;
        if self.nesting == Nesting::Joined {
            place = Place { row: outer.row * place.rows + place.row, rows: outer.rows * place.rows };
        }
        if self.nesting == Nesting::Anew && std::mem::replace(&mut self.outer_rows[var], outer.row) != outer.row {
            for phase in &mut self.phases {
                phase.patterns[var] = self.theme.pattern_for(var, random);
            }
        }
        let (phase, place) = self.phase_at(place);
        self.latest = self.phases[phase].patterns[var].value(range, place, self.latest, random);
        self.latest
    }
}

impl Drawer<'_> {
    /// Gives the place in the innermost list for 0, in the one around that for 1, and so on.
    fn place(&self, outwards: usize) -> Place {
        let frame = self.frames.iter().rev().nth(outwards);
        frame.map_or(Place { row: 0, rows: 1 }, |frame| Place { row: frame.row, rows: frame.count })
    }

    /// Each of these gives `None` in any other style.
    pub(super) fn value_apart(&mut self, var: VarId, range: (i128, i128)) -> Option<i128> {
        self.apart.as_ref()?;
        let places = [self.place(0), self.place(1)];
        Some(self.apart.as_mut()?.value(var, range, places, self.random))
    }

    /// Gives the values of a list that has no frame yet, such as the letters of a word.
    pub(super) fn list_apart(&mut self, var: VarId, range: (i128, i128), rows: usize) -> Option<Vec<i128>> {
        let outer = self.place(0);
        let apart = self.apart.as_mut()?;
        Some((0..rows).map(|row| apart.value(var, range, [Place { row, rows }, outer], self.random)).collect())
    }

    pub(super) fn branch_apart(&mut self, count: usize) -> Option<usize> {
        let place = self.place(0);
        let apart = self.apart.as_ref().filter(|_| place.rows > 1)?;
        Some(apart.branch(place, count, self.random))
    }

    /// Puts a column's distinct values into the order of its pattern.
    pub(super) fn order_apart(&mut self, var: VarId) {
        let rows = self.plans[var].len();
        let Some(heights) = self.list_apart(var, (0, rows as i128), rows) else { return };
        let mut order: Vec<usize> = (0..rows).collect();
        crate::sort::by_key(&mut order, |&row| heights[row]);
        let mut ascending = self.plans[var].clone();
        ascending.sort_unstable();
        order.into_iter().zip(ascending).for_each(|(row, value)| self.plans[var][row] = value);
    }
}
