//! Sorting that shares its code. The library's sorts are compiled anew for each closure, at some 10 kB each.

/// Sorts stably by an integer key.
pub fn by_key<T: Clone>(items: &mut Vec<T>, key: impl Fn(&T) -> i128) {
    let keys = items.iter().map(key).zip(0..).collect();
    *items = ascending(keys).iter().map(|&(_, place)| items[place].clone()).collect();
}

fn ascending(mut keys: Vec<(i128, usize)>) -> Vec<(i128, usize)> {
    keys.sort_unstable();
    keys
}

/// Gives the different values, in order. Collecting them into a `BTreeSet` would compile a sort and a tree.
pub fn distinct<T: Ord>(values: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut values = Vec::from_iter(values);
    values.sort_unstable();
    values.dedup();
    values
}
