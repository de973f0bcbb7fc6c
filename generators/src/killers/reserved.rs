//! Keys that collide in a table of GCC's library that was given a size or a load factor.

use super::recipe::Recipe;
use super::tables::{Chain, count_multiples, multiples, with_keys};
use crate::editable::{Column, EditableInput};
use crate::model::DrawError;

/// The load factor that is usually recommended against collisions.
const LOW_LOAD: f32 = 0.25;
/// Each variant has the buckets that are asked for, for each element of the list, and the load factor. The third also
/// serves `reserve(N)` after the low load factor.
const SIZINGS: [(i128, f32); 4] = [(1, 1.0), (2, 1.0), (4, 1.0), (0, LOW_LOAD)];
pub const VARIANTS: u64 = SIZINGS.len() as u64;

/// The first insertion makes room for more than so many keys.
const FIRST_ROOM: f64 = 11.0;
/// A bucket count is the first of these that is large enough. The later ones would not fit a usual memory limit.
const PRIMES: &[u32] = &[
    13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61, 67, 71, 73, 79, 83, 89, 97, 103, 109, 113, 127, 137, 139, 149,
    157, 167, 179, 193, 199, 211, 227, 241, 257, 277, 293, 313, 337, 359, 383, 409, 439, 467, 503, 541, 577, 619, 661,
    709, 761, 823, 887, 953, 1031, 1109, 1193, 1289, 1381, 1493, 1613, 1741, 1879, 2029, 2179, 2357, 2549, 2753, 2971,
    3209, 3469, 3739, 4027, 4349, 4703, 5087, 5503, 5953, 6427, 6949, 7517, 8123, 8783, 9497, 10273, 11113, 12011,
    12983, 14033, 15173, 16411, 17749, 19183, 20753, 22447, 24281, 26267, 28411, 30727, 33223, 35933, 38873, 42043,
    45481, 49201, 53201, 57557, 62233, 67307, 72817, 78779, 85229, 92203, 99733, 107_897, 116_731, 126_271, 136_607,
    147_793, 159_871, 172_933, 187_091, 202_409, 218_971, 236_897, 256_279, 277_261, 299_951, 324_503, 351_061,
    379_787, 410_857, 444_487, 480_881, 520_241, 562_841, 608_903, 658_753, 712_697, 771_049, 834_181, 902_483,
    976_369, 1_056_323, 1_142_821, 1_236_397, 1_337_629, 1_447_153, 1_565_659, 1_693_859, 1_832_561, 1_982_627,
    2_144_977, 2_320_627, 2_510_653, 2_716_249, 2_938_679, 3_179_303, 3_439_651, 3_721_303, 4_026_031, 4_355_707,
    4_712_381, 5_098_259, 5_515_729, 5_967_347, 6_456_007, 6_984_629, 7_556_579, 8_175_383, 8_844_859, 9_569_143,
    10_352_717, 11_200_489, 12_117_689, 13_109_983, 14_183_539, 15_345_007, 16_601_593, 17_961_079, 19_431_899,
    21_023_161, 22_744_717, 24_607_243, 26_622_317, 28_802_401, 31_160_981, 33_712_729, 36_473_443, 39_460_231,
    42_691_603, 46_187_573, 49_969_847, 54_061_849, 58_488_943, 63_278_561, 68_460_391,
];

/// This is an `unordered_map` or an `unordered_set` before its first key.
#[derive(Clone, Copy, PartialEq)]
pub struct Table {
    pub(crate) buckets: i128,
    load: f32,
}

impl Table {
    /// Gives `None` if so many buckets are too many.
    pub(crate) fn new(least_buckets: i128, load: f32) -> Option<Table> {
        let least = least_buckets.max((FIRST_ROOM / f64::from(load)) as i128 + 1);
        let buckets = PRIMES.iter().map(|&prime| i128::from(prime)).find(|&prime| prime >= least)?;
        Some(Table { buckets, load })
    }

    /// One more key than this makes the table grow.
    fn capacity(self) -> i128 {
        (self.buckets as f64 * f64::from(self.load)) as i128
    }

    /// Fills one bucket, at the size where that costs most. Then asks again and again for the bucket's first key, which
    /// the later ones have pushed to its end.
    pub(crate) fn colliding_keys(self, column: &Column) -> Option<Vec<i128>> {
        let keys = column.len() as i128;
        let sizes = std::iter::successors(Some((self, 0)), |&(table, _)| {
            Some((Table::new(2 * table.buckets, table.load)?, table.capacity() + 1))
        });
        let chains = sizes.take_while(|&(_, fillers)| fillers < keys).map(|(table, fillers)| {
            let length = count_multiples(column, table.buckets).min(table.capacity().min(keys) - fillers);
            Chain { buckets: table.buckets, fillers, length }
        });
        let chain = chains
            .filter(|chain| chain.length > 0)
            .max_by_key(|chain| chain.length * (keys - chain.fillers - chain.length / 2))?;
        let colliding = multiples(column, chain.buckets).take(chain.length as usize);
        let deepest = colliding.clone().next()?;
        let mut keys: Vec<i128> = chain.others(column).take(chain.fillers as usize).chain(colliding).collect();
        keys.resize(column.len(), deepest);
        Some(keys)
    }
}

pub fn cpp_reserve<'m>(recipe: &mut Recipe<'m, '_>) -> Result<EditableInput<'m>, DrawError> {
    let (buckets_each, load) = SIZINGS[recipe.variant(VARIANTS) as usize];
    with_keys(recipe, |column, _| Table::new(buckets_each * column.len() as i128, load)?.colliding_keys(column))
}
