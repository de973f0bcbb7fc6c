//! How work in progress speaks to whoever watches it.

pub trait Events: Send + Sync {
    /// A new piece of work begins, with so many steps if that is known.
    fn phase(&self, name: &str, steps: Option<u64>);
    fn step(&self);
    fn status(&self, text: &str);
    fn warn(&self, text: &str);

    /// A warning that also makes a pass show little.
    fn doubt(&self, text: &str) {
        self.warn(text)
    }
}
