//! Fast solutions to the built-in problems: bytes in, bytes out.
//!
//! No `solve` panics or hangs, whatever the bytes. Line ends, blanks, a UTF-8 byte order mark, a leading `+` and
//! leading zeros make no difference; anything else that is not a valid input is [`Unusable`].

pub mod dogs;
pub mod maze;
pub mod procesor;

mod machine;
mod printer;
mod reader;
mod table;
#[cfg(test)]
mod tests;
mod threads;

use std::fmt;

/// The input is malformed or out of range. Saying where and why is a validator's job.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Unusable;

impl fmt::Display for Unusable {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("the input is malformed or out of range")
    }
}

impl std::error::Error for Unusable {}

fn require(condition: bool) -> Result<(), Unusable> {
    if condition { Ok(()) } else { Err(Unusable) }
}
