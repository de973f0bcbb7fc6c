//! The variables that a program runs with.
//!
//! A judge has none of the user's, and some change a verdict: `PYTHONUNBUFFERED` flushes for a program that forgot to,
//! and `PYTHONOPTIMIZE` drops a validator's assertions. So only those pass that say where things are installed.

use crate::system::platform;
use crate::task::Role;
use std::ffi::OsString;

const JUDGES_LOCALE: [(&str, &str); 3] = [("LC_ALL", "C.UTF-8"), ("LANGUAGE", ""), ("PYTHONIOENCODING", "")];
/// Python refuses to print a huge integer. A judge's does too, so only the solution stays under that limit.
const ANY_DIGITS: (&str, &str) = ("PYTHONINTMAXSTRDIGITS", "0");
/// Runtimes, their libraries and their version managers are found by variables whose names end like this.
const ENDINGS_OF_PLACES: [&str; 8] = ["PATH", "HOME", "ROOT", "DIR", "DIRS", "PREFIX", "_VERSION", "_TOOLCHAIN"];
const OTHER_PLACES: [&str; 6] = ["USER", "LOGNAME", "VIRTUAL_ENV", "PYTHONUSERBASE", "PERL5LIB", "RUBYLIB"];
/// It is a switch.
const NO_PLACE: &str = "PYTHONSAFEPATH";

pub fn of(role: Role) -> impl Iterator<Item = (OsString, OsString)> {
    // A generator's variables may be its parameters, and no judge runs it.
    let passes = move |(name, _): &(OsString, _)| {
        role == Role::Generator || name == platform::SWITCH || name.to_str().is_some_and(names_a_place)
    };
    let set = JUDGES_LOCALE.into_iter().chain((role != Role::Solution).then_some(ANY_DIGITS));
    std::env::vars_os().filter(passes).chain(set.map(|(name, value)| (name.into(), value.into())))
}

fn names_a_place(name: &str) -> bool {
    OTHER_PLACES.contains(&name) || name != NO_PLACE && ENDINGS_OF_PLACES.iter().any(|ending| name.ends_with(ending))
}
