//! How work in progress speaks to whoever watches it.

use crate::task::{Doubt, Failure, Limits};
use parking_lot::Mutex;
use std::collections::HashSet;

pub enum Event<'a> {
    /// A new piece of work begins, with so many steps if that is known.
    Phase {
        name: &'a str,
        steps: Option<u64>,
    },
    Step,
    Status(&'a str),
    Note(&'a str),
    Warning(&'a str),
    /// A run that finds nothing will be inconclusive.
    Doubt(&'a Doubt),
    /// A failure is confirmed, but its report has to wait.
    Found {
        failure: &'a Failure,
        limits: Limits,
    },
    /// The work is over, and its results are about to be printed.
    End,
}

pub trait Listener: Send + Sync {
    fn hear(&self, event: Event);
}

/// This passes each warning, doubt and failure on once, and keeps the doubts for the report.
pub struct Events {
    listener: Box<dyn Listener>,
    said: Mutex<Said>,
}

#[derive(Default)]
struct Said {
    warnings: HashSet<String>,
    doubts: Vec<Doubt>,
    suspicions: Vec<Doubt>,
    failing_input: Option<Vec<u8>>,
    is_hushed: bool,
}

impl Events {
    pub fn to(listener: impl Listener + 'static) -> Events {
        Events { listener: Box::new(listener), said: Mutex::default() }
    }

    pub fn unheard() -> Events {
        struct Nobody;
        impl Listener for Nobody {
            fn hear(&self, _: Event) {}
        }
        Events::to(Nobody)
    }

    pub fn phase(&self, name: &str, steps: Option<u64>) {
        self.listener.hear(Event::Phase { name, steps });
    }

    pub fn step(&self) {
        self.listener.hear(Event::Step);
    }

    pub fn status(&self, text: &str) {
        self.listener.hear(Event::Status(text));
    }

    pub fn note(&self, text: &str) {
        self.listener.hear(Event::Note(text));
    }

    pub fn end(&self) {
        self.listener.hear(Event::End);
    }

    /// Drops the warnings and doubts of work whose programs are no concern of the user's.
    pub fn hushed<T>(&self, work: impl FnOnce() -> T) -> T {
        let suspicions = self.said.lock().suspicions.clone();
        self.said.lock().is_hushed = true;
        let result = work();
        let said = &mut self.said.lock();
        (said.is_hushed, said.suspicions) = (false, suspicions);
        result
    }

    pub fn warn(&self, text: &str) {
        let said = &mut self.said.lock();
        if !said.is_hushed && said.warnings.insert(text.into()) {
            self.listener.hear(Event::Warning(text));
        }
    }

    pub fn found(&self, failure: &Failure, limits: Limits) {
        if self.said.lock().failing_input.replace(failure.input.clone()).as_ref() != Some(&failure.input) {
            self.listener.hear(Event::Found { failure, limits });
        }
    }

    pub fn doubt(&self, doubt: Doubt) {
        let mut said = self.said.lock();
        if !said.is_hushed && !said.doubts.contains(&doubt) {
            self.listener.hear(Event::Doubt(&doubt));
            said.doubts.push(doubt);
        }
    }

    /// A suspicion becomes a doubt if it is still held when the work ends.
    pub fn set_suspicion(&self, doubt: Doubt, is_held: bool) {
        let suspicions = &mut self.said.lock().suspicions;
        suspicions.retain(|known| *known != doubt);
        suspicions.extend(is_held.then_some(doubt));
    }

    pub fn suspects(&self, doubt: &Doubt) -> bool {
        self.said.lock().suspicions.contains(doubt)
    }

    /// Gives all doubts, once the work has ended.
    pub fn doubts(&self) -> Vec<Doubt> {
        let suspicions = std::mem::take(&mut self.said.lock().suspicions);
        suspicions.into_iter().for_each(|doubt| self.doubt(doubt));
        self.said.lock().doubts.clone()
    }
}

impl Drop for Events {
    fn drop(&mut self) {
        // A command that has no report still warns of what it suspects.
        self.doubts();
        self.end();
    }
}
