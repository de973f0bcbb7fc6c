//! How work in progress speaks to whoever watches it.

pub trait Events: Send + Sync {
    /// A new piece of work begins, with so many steps if that is known.
    fn phase(&self, name: &str, steps: Option<u64>);
    fn step(&self);
    fn status(&self, text: &str);
    fn warn(&self, text: &str);

    /// A warning that also makes a run that finds nothing inconclusive.
    fn doubt(&self, text: &str) {
        self.warn(text)
    }

    /// A suspicion becomes a doubt if it is still held when the work ends.
    fn set_suspicion(&self, _text: &str, _is_held: bool) {}

    fn suspects(&self, _text: &str) -> bool {
        false
    }
}
