//! What a program did in one run, place by place in its code.

#[derive(Clone, Default)]
pub struct Trace {
    pub sites: Vec<Site>,
    /// A run is cut short when it has taken the most steps that a trace allows.
    pub is_cut_short: bool,
}

/// A site is a block of code, or a comparison.
#[derive(Clone, Copy, Default)]
pub struct Site {
    pub place: u64,
    /// The block ran so many times.
    pub count: u64,
    /// Each way that the comparison has come out sets a bit.
    pub outcomes: u8,
    /// Its two sides had these values when they were closest without being equal, if they ever differed.
    pub closest: Option<[i64; 2]>,
}

impl Site {
    pub const EQUAL: u8 = 2;
}

impl Trace {
    pub fn work(&self) -> u64 {
        self.sites.iter().fold(0, |work, site| work.saturating_add(site.count))
    }
}
