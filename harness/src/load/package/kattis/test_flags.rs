//! What a group's or a case's settings tell the validators.

use crate::load::package::root::stem;
use crate::load::package::yaml::{self, Settings};
use crate::task::TestFlags;
use crate::task::compare::{Comparison, Layout};
use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

pub struct Flags {
    /// These are the paths of the input validators.
    pub validators: Vec<String>,
    /// The output validator gets these flags before those of a group.
    pub for_all: Vec<String>,
    /// Without an output validator, the flags are those of the default one.
    pub has_program: bool,
}

impl Flags {
    pub fn test_flags(&self, settings: &Settings) -> Result<TestFlags> {
        ensure!(
            yaml::words(yaml::get(settings, "args")).is_empty(),
            "it gives solutions arguments, which harness cannot"
        );
        let either = |keys: [&str; 2]| keys.iter().find_map(|key| settings.get(*key)).unwrap_or(&Value::Null);
        let of_inputs = either(["input_validator_args", "input_validator_flags"]);
        let of_outputs = either(["output_validator_args", "output_validator_flags"]);
        let validator_flags = self.validators.iter().map(|path| flags_for(stem(path), of_inputs)).collect();
        let flags = [self.for_all.clone(), yaml::words(of_outputs.get("flags").unwrap_or(of_outputs))].concat();
        Ok(if self.has_program {
            TestFlags { validator_flags, checker_flags: flags, ..TestFlags::default() }
        } else {
            TestFlags { validator_flags, comparison: Some(default_validator(&flags)?), ..TestFlags::default() }
        })
    }
}

fn flags_for(validator: &str, given: &Value) -> Vec<String> {
    match (given.get("name").and_then(Value::as_str), given.get("flags")) {
        (Some(name), Some(flags)) => {
            if stem(name) == validator {
                yaml::words(flags)
            } else {
                Vec::new()
            }
        }
        _ if given.is_object() => yaml::words(&given[validator]),
        _ => yaml::words(given),
    }
}

fn default_validator(flags: &[String]) -> Result<Comparison> {
    let mut comparison = Comparison { layout: Layout::Tokens, ..Comparison::LINES }.ignoring_case();
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        let mut margin = || {
            flags
                .next()
                .and_then(|number| number.parse::<f64>().ok())
                .filter(|margin| margin.is_finite())
                .with_context(|| format!("`{flag}` needs a number"))
        };
        match flag.as_str() {
            "case_sensitive" => comparison.ignores_case = false,
            "space_change_sensitive" => comparison.layout = Layout::Exact,
            "float_absolute_tolerance" => comparison.margins.get_or_insert_default().absolute = margin()?,
            "float_relative_tolerance" => comparison.margins.get_or_insert_default().relative = margin()?,
            "float_tolerance" => {
                let both = comparison.margins.get_or_insert_default();
                both.absolute = margin()?;
                both.relative = both.absolute;
            }
            _ => bail!("the default output validator has no flag `{flag}`"),
        }
    }
    Ok(comparison)
}
