//! The well-known inputs that get solutions hacked, as families. Each edits a drawn input, so it is valid for
//! any model, and kills where the rules leave it room.

pub mod collisions;
mod combined;
mod dual_pivot;
mod graphs;
mod network;
mod numbers;
pub mod recipe;
pub mod reserved;
mod sorting;
pub mod tables;
pub mod words;

use crate::editable::EditableInput;
use crate::family::{FamilyEnum, Harm, Runtime, Threat};
use crate::model::DrawError;
use crate::{Case, Size};
use recipe::{Blank, Recipe};
use strum::{IntoStaticStr, VariantArray};

/// The killers stand in the order in which they are tried where time is short.
#[derive(Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Killer {
    LongPath,
    AntiSpfa,
    AntiDijkstra,
    AntiFlow,
    AntiUnionFind,
    NearMatch,
    ThueMorse,
    AntiHash,
    CppHash,
    CppReserve,
    PythonHash,
    PypyHash,
    JavaHash,
    JavaSort,
    AntiQuicksort,
    BigPrimes,
    ManyDivisors,
    Semiprimes,
    ExactPowers,
    Pseudoprimes,
    RoundNumbers,
    Combined,
}

/// Features say what a model's inputs can have, and so which killers mean something.
#[derive(Default)]
pub struct Features {
    pub largest_value: i128,
    pub largest_in_a_long_list: i128,
    pub longest_word: i128,
    pub has_edges: bool,
    pub has_cycles: bool,
}

impl Features {
    /// On fewer elements, quadratic work costs nothing.
    pub const LONG_LIST: i128 = 1000;
    /// Below this, random values meet every number anyway.
    const WIDE_RANGE: i128 = 1000;
}

impl FamilyEnum for Killer {
    fn catches(self) -> &'static str {
        match self {
            Self::LongPath => "an infinity that is too small: the heaviest path from the first vertex to the last",
            Self::AntiSpfa => "shortest paths by a queue (SPFA), or by sweeps (Bellman-Ford)",
            Self::AntiDijkstra => "Dijkstra's algorithm with stale entries, or a queue in the wrong order",
            Self::AntiFlow => "flows by any path or without a current arc; searches that mark too late",
            Self::AntiUnionFind => "union-find or merging with no regard to size",
            Self::NearMatch => "string matching that starts over; periods and borders",
            Self::ThueMorse => "polynomial hashes that wrap round at 2^32 or 2^64",
            Self::AntiHash => "polynomial hashes with a usual base and modulus",
            Self::CppHash => "unordered_map and unordered_set of GCC",
            Self::CppReserve => "unordered_map and unordered_set of GCC after reserve or max_load_factor",
            Self::PythonHash => "dict, set and Counter of CPython",
            Self::PypyHash => "dict, set and Counter of PyPy",
            Self::JavaHash => "hashCode of Integer and Long; tables whose size is a power of two",
            Self::JavaSort => "Arrays.sort of int and long in Java 7 to 13",
            Self::AntiQuicksort => "quicksort or quickselect with a middle or median-of-three pivot",
            Self::BigPrimes => "trial division that goes too far; the last factor forgotten",
            Self::ManyDivisors => "work or room for each divisor",
            Self::Semiprimes => "factoring that stops just short of the root",
            Self::ExactPowers => "roots and logarithms in floating point; Euclid's worst case",
            Self::Pseudoprimes => "Fermat's test, and Miller-Rabin with too few bases",
            Self::RoundNumbers => "a usual modulus, sentinel or integer limit as a value",
            Self::Combined => "mistakes that need a shape, an order and extreme values together",
        }
    }

    fn threat(self) -> Option<Threat> {
        let (harm, variants) = match self {
            Self::LongPath => (Harm::Overflow, graphs::LONG_PATHS),
            Self::AntiSpfa => (Harm::Slowness, graphs::ANTI_SPFA),
            Self::AntiDijkstra => (Harm::Slowness, graphs::ANTI_DIJKSTRA),
            Self::AntiFlow => (Harm::Slowness, graphs::ANTI_FLOW),
            Self::AntiUnionFind => (Harm::Slowness, graphs::ANTI_UNION_FIND),
            Self::NearMatch => (Harm::Slowness, words::NEAR_MATCHES),
            Self::CppHash => (Harm::Slowness, tables::CPP_VARIANTS),
            Self::CppReserve => (Harm::Slowness, reserved::VARIANTS),
            Self::PythonHash => (Harm::Slowness, tables::PYTHON_VARIANTS),
            Self::PypyHash => (Harm::Slowness, tables::PYPY_VARIANTS),
            Self::JavaHash => (Harm::Slowness, tables::JAVA_VARIANTS),
            Self::AntiQuicksort => (Harm::Slowness, sorting::VARIANTS),
            Self::JavaSort | Self::BigPrimes | Self::ManyDivisors | Self::Semiprimes => (Harm::Slowness, 1),
            Self::ThueMorse | Self::AntiHash | Self::ExactPowers | Self::RoundNumbers | Self::Pseudoprimes => {
                (Harm::Mistake, 0)
            }
            Self::Combined => (Harm::Overflow, combined::AT_THE_BOUNDS),
        };
        let victim = match self {
            Self::CppHash | Self::CppReserve => Some(Runtime::Cpp),
            Self::PythonHash | Self::PypyHash => Some(Runtime::Python),
            Self::JavaSort => Some(Runtime::Jvm),
            _ => None,
        };
        let singles = match self {
            Self::Pseudoprimes => numbers::PSEUDOPRIMES.len() as u64,
            Self::Semiprimes => numbers::EXPONENTS.len() as u64,
            _ => 0,
        };
        Some(Threat { harm, variants, singles, victim })
    }
}

impl Killer {
    pub fn all_for(features: &Features) -> Vec<Killer> {
        let applies = |killer: &Killer| match killer {
            Self::LongPath | Self::AntiUnionFind => features.has_edges,
            Self::AntiSpfa | Self::AntiDijkstra | Self::AntiFlow => features.has_cycles,
            Self::NearMatch => features.longest_word > 1,
            Self::AntiHash => features.longest_word >= collisions::SHORTEST_WORD,
            Self::ThueMorse => features.longest_word >= words::SHORT_THUE_MORSE as i128,
            Self::CppHash
            | Self::CppReserve
            | Self::PythonHash
            | Self::PypyHash
            | Self::JavaHash
            | Self::JavaSort
            | Self::AntiQuicksort => features.largest_in_a_long_list >= Features::WIDE_RANGE,
            Self::BigPrimes
            | Self::ManyDivisors
            | Self::Semiprimes
            | Self::ExactPowers
            | Self::Pseudoprimes
            | Self::RoundNumbers => features.largest_value >= Features::WIDE_RANGE,
            Self::Combined => true,
        };
        Self::VARIANTS.iter().copied().filter(applies).collect()
    }

    /// Gives the size and number of its tests in a default set. A test at the bounds is a large file, so few get one.
    pub fn in_a_test_set(self, has_edges: bool) -> (Size, u64) {
        match self {
            Self::LongPath | Self::AntiFlow => (Size::Max, 1),
            Self::AntiSpfa | Self::AntiDijkstra | Self::AntiUnionFind | Self::NearMatch => (Size::Max, 2),
            Self::ThueMorse | Self::AntiHash | Self::Combined => (Size::Medium, 1),
            _ if has_edges => (Size::Max, 0),
            Self::PythonHash => (Size::Max, 2),
            Self::CppHash | Self::AntiQuicksort | Self::BigPrimes | Self::ManyDivisors => (Size::Max, 1),
            Self::Semiprimes | Self::ExactPowers | Self::Pseudoprimes | Self::RoundNumbers => (Size::Medium, 1),
            Self::CppReserve | Self::PypyHash | Self::JavaHash | Self::JavaSort => (Size::Max, 0),
        }
    }

    pub fn draw<'m>(self, case: &Case, blank: Blank<'m, '_>) -> Result<EditableInput<'m>, DrawError> {
        let random = Case::new(case.seed, Size::Min, case.number).random(self.name());
        let recipe = &mut Recipe { case, blank, random };
        match self {
            Self::LongPath => graphs::long_path(recipe),
            Self::AntiSpfa => graphs::anti_spfa(recipe),
            Self::AntiDijkstra => graphs::anti_dijkstra(recipe),
            Self::AntiFlow => graphs::anti_flow(recipe),
            Self::AntiUnionFind => graphs::anti_union_find(recipe),
            Self::NearMatch => words::near_match(recipe),
            Self::ThueMorse => words::thue_morse(recipe),
            Self::AntiHash => words::anti_hash(recipe),
            Self::CppHash => tables::cpp(recipe),
            Self::CppReserve => reserved::cpp_reserve(recipe),
            Self::PythonHash => tables::python(recipe),
            Self::PypyHash => tables::pypy(recipe),
            Self::JavaHash => tables::java(recipe),
            Self::JavaSort => dual_pivot::java_sort(recipe),
            Self::AntiQuicksort => sorting::anti_quicksort(recipe),
            Self::BigPrimes => numbers::with_special_values(recipe, numbers::big_prime),
            Self::ManyDivisors => numbers::with_special_values(recipe, numbers::with_many_divisors),
            Self::Semiprimes => numbers::semiprimes(recipe),
            Self::ExactPowers => numbers::with_special_values(recipe, numbers::near_exact_power),
            Self::Pseudoprimes => numbers::pseudoprimes(recipe),
            Self::RoundNumbers => numbers::with_special_values(recipe, numbers::round_number),
            Self::Combined => combined::combined(recipe),
        }
    }
}
