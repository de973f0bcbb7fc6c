//! What mutants and twins need to know of a language. The shims that go into a mutated source lie beside this file.

use super::languages;
use std::path::Path;
use std::time::Duration;

/// A larger source is not parsed, so the reporters have a flag for every line. Judges take a quarter of this at most.
pub const MOST_PARSED_BYTES: usize = 1 << 20;
/// A reporter writes this to standard error, and then a line's number.
const REACHED: &str = "harness-reached ";
/// A switch's argument has the number of a change below this, and above it the time for its loops, in such ticks.
const NUMBERS: u32 = 1 << 16;
const TICK: Duration = Duration::from_millis(10);
const MOST_TICKS: u32 = i32::MAX as u32 / NUMBERS;

pub struct Grammar {
    pub parser: fn() -> tree_sitter::Language,
    pub empty_statement: &'static str,
    /// These spell false and true.
    pub truth: [&'static str; 2],
    /// These spell and, or and not.
    pub connectives: [&'static str; 3],
    /// This comes before `min`, `max` and `abs`. Without it they are methods, or missing.
    pub math_prefix: Option<&'static str>,
    /// A cast to this keeps a quotient's fraction.
    pub real_type: Option<&'static str>,
    /// This follows a literal of 64 bits.
    pub wide_suffix: &'static str,
    pub integers: Integers,
    /// This gives a variable of any type its first value, in a language where it may have none.
    pub zero: &'static str,
    /// Cuts a value to 32 bits. It gets the code, the name of C's narrow type, and that of the value's own.
    pub narrowed: fn(&str, &str, &str) -> String,
    /// A declaration still compiles with a narrower type.
    pub narrows_silently: bool,
    /// The compiler refuses to narrow a value, and to read a variable that may have none.
    pub checks_flow: bool,
    /// Two equal objects may differ under `==`.
    pub compares_references: bool,
    /// Statements end with their lines, blocks go by indentation, and `#` starts a comment.
    pub is_script: bool,
    /// Blocks, branches and loops are expressions, and there is no `?:`.
    pub blocks_are_values: bool,
    pub has_macros: bool,
    /// The compiler must know the first value of a `static`.
    pub statics_are_constant: bool,
    /// The compiler finds the sources beside this one whose names it mentions.
    pub finds_siblings: bool,
    /// A message calls by this name what a source may need around it.
    pub dependencies: &'static str,
    pub shim_placement: ShimPlacement,
    /// This shim reports each line the first time that it is reached.
    pub reporter: &'static str,
    /// These go before and after a statement to call the reporter, with the line's number for `LINE`.
    pub mark: [&'static str; 2],
    pub switch: Switch,
}

/// Lets one build be any of many changed programs, by the number in its first argument.
pub struct Switch {
    /// This shim holds the number. A script's shim also makes the change, and runs the result.
    pub chooser: &'static str,
    /// This expression gives it.
    pub chosen: &'static str,
    /// This statement opens `main` where the shim cannot read the arguments. Their name takes the place of `WORDS`.
    pub in_main: Option<&'static str>,
    /// The shim can end an endless loop. That spares a runtime which is slow to start again after it is killed.
    pub ends_loops: bool,
    /// It needs this statement in every loop and function for that.
    pub step: Option<&'static str>,
}

impl Switch {
    pub(super) const fn new(chooser: &'static str, chosen: &'static str) -> Switch {
        Switch { chooser, chosen, in_main: None, ends_loops: false, step: None }
    }

    /// Gives the argument that chooses a change, and lets its loops run for this long.
    pub fn argument(&self, number: u32, time: Duration) -> u32 {
        let ticks = if self.ends_loops { (time.div_duration_f64(TICK).ceil() as u32).min(MOST_TICKS) } else { 0 };
        number + ticks * NUMBERS
    }
}

/// This says how a twin gets wider integers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Integers {
    Unbounded,
    /// Any integer goes where another does, so all are widened. `WIDE_SHIM` mends the library's calls.
    AsInC,
    /// Indexes have a type of their own, so all others are widened.
    AsInRust,
    /// The library wants `int`, so only what a large value flows into is widened.
    AsInJava,
}

#[derive(Clone, Copy)]
pub enum ShimPlacement {
    /// A precompiled header is only used if no code comes before it.
    AfterIncludes,
    BeforeFirstStatement,
    AtTheEnd,
}

impl Grammar {
    pub const WIDE_SHIM: &str = include_str!("wide.h");

    /// A language with braces starts from this, and sets at least its parser, its reporter, its mark and its switch.
    pub(super) const USUAL: Grammar = Grammar {
        parser: || tree_sitter_c::LANGUAGE.into(),
        empty_statement: "{}",
        truth: ["false", "true"],
        connectives: ["&&", "||", "!"],
        math_prefix: None,
        real_type: None,
        wide_suffix: "",
        integers: Integers::Unbounded,
        zero: "",
        narrowed: |code, narrow, _| format!("({narrow})({code})"),
        narrows_silently: false,
        checks_flow: false,
        compares_references: false,
        is_script: false,
        blocks_are_values: false,
        has_macros: false,
        statics_are_constant: false,
        finds_siblings: false,
        dependencies: "files",
        shim_placement: ShimPlacement::AtTheEnd,
        reporter: "",
        mark: ["", ""],
        switch: Switch::new("", ""),
    };

    pub fn statement_end(&self) -> &'static str {
        if self.is_script { "" } else { ";" }
    }

    /// Goes by the built-in endings, whatever the config file builds the source with.
    pub fn of(source: &Path) -> Option<&'static Grammar> {
        languages::built_in().iter().find(|language| language.is_that_of(source))?.grammar
    }
}

/// Decodes what a reporter wrote.
pub fn lines_reached(errors: &[u8]) -> Vec<usize> {
    String::from_utf8_lossy(errors).lines().filter_map(|line| line.split_once(REACHED)?.1.trim().parse().ok()).collect()
}
