//! A description, then after `@` a subtask's condition, then after another `@` an input for it.
#![no_main]

use generators::minimize::{Oracle, Scope, Search, Trial};
use generators::{Case, Described, Model, Rules, Seed, Size};

const STRICT: Rules = Rules { subtask: None, strict: true };

struct Scattered<'a>(&'a Described);

impl Oracle for Scattered<'_> {
    fn test(&mut self, inputs: &[&[u8]]) -> Vec<Trial> {
        assert_eq!(self.0.validate(inputs[0], STRICT), Ok(()));
        vec![if inputs[0].len().is_multiple_of(3) { Trial::Passes } else { Trial::Fails { token: None } }]
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut parts = text.splitn(3, '@');
    let [description, condition, input] = [(); 3].map(|()| parts.next().unwrap_or_default());
    let Ok(model) = Described::new(description, &[condition]) else { return };
    let _ = model.canonical(input.as_bytes());
    let Ok(drawn) = model.draw(&Case { subtask: Some(1), ..Case::new(Seed(text.len() as u64), Size::Tiny, 0) }) else {
        return;
    };
    assert_eq!(model.validate(&drawn, STRICT), Ok(()));
    let search = Search {
        budget: 30_000,
        patience: 30_000,
        run_cost: 1000,
        kib_cost: Search::USUAL_KIB_COST,
        scope: Scope::ThisInput,
        subtask: None,
        token: None,
    };
    model.minimize(&drawn, &search, &mut Scattered(&model)).unwrap();
});
