//! The error for a name that is none of the known ones.

use anyhow::anyhow;

pub fn unknown(kind: &str, typed: &str, known: &[&str]) -> anyhow::Error {
    match generators::closest(typed, known.iter().copied()) {
        Some(close) => anyhow!("there is no {kind} `{typed}`; did you mean `{close}`?"),
        None => anyhow!("there is no {kind} `{typed}`; the choices are {}", known.join(", ")),
    }
}
