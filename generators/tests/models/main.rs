//! Every input model, through the `Model` trait alone.

mod apart;
mod bounds;
mod builtin;
mod elements;
mod forms;
mod inference;
mod killers;
mod language;
mod minimizing;
mod packing;
mod properties;
mod scaling;
mod steering;
mod words;

use generators::minimize::{Minimized, Oracle, Scope, Search, Trial};
use generators::{Case, Described, Model, Rules, Seed, Size};

const STRICT: Rules = Rules { subtask: None, strict: true };

fn described(text: &str) -> Described {
    Described::new(text, &[]).unwrap_or_else(|error| panic!("{error}"))
}

fn drawn(model: &dyn Model, size: Size, number: u64) -> Vec<u8> {
    model.draw(&Case::new(Seed(7), size, number)).unwrap_or_else(|error| panic!("{size} {number}: {error}"))
}

fn text(bytes: &[u8]) -> &str {
    std::str::from_utf8(bytes).unwrap()
}

fn numbers(input: &[u8]) -> Vec<i128> {
    text(input).split_whitespace().filter_map(|token| token.parse().ok()).collect()
}

struct Predicate<F> {
    fails: F,
    width: usize,
}

impl<F: FnMut(&[u8]) -> bool> Oracle for Predicate<F> {
    fn test(&mut self, inputs: &[&[u8]]) -> Vec<Trial> {
        inputs
            .iter()
            .map(|input| if (self.fails)(input) { Trial::Fails { token: None } } else { Trial::Passes })
            .collect()
    }

    fn width(&self) -> usize {
        self.width
    }
}

const SEARCH: Search = Search {
    budget: 30_000_000,
    patience: u64::MAX,
    run_cost: 1000,
    kib_cost: Search::USUAL_KIB_COST,
    scope: Scope::ThisInput,
    subtask: None,
    token: None,
};

fn minimized(model: &dyn Model, start: &[u8], fails: impl FnMut(&[u8]) -> bool) -> Minimized {
    model.minimize(start, &SEARCH, &mut Predicate { fails, width: 1 }).unwrap()
}
