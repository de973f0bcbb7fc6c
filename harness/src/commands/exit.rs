//! How a command ends: its exit code, and the message for an error.

use super::print::print_to_errors;
use super::save::NotSaved;
use crate::assess::{Disagreement, Fault};
use crate::build::SolutionDoesNotCompile;
use crate::system::{interrupt, ulimits};
use crate::view::text::{self, indented, visible};
use crate::view::{BAD, evidence};

const INPUT_LINES: usize = 10;

/// Of several, the latest in this order is the gravest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub enum Status {
    Fine,
    /// Nothing wrong was found, but the run could not have shown it.
    Inconclusive,
    /// A solution failed, a file is invalid, or a set differs.
    Failed,
    DoesNotCompile,
    /// The call, an input or a trusted program is at fault.
    Fault,
    Interrupted,
}

impl Status {
    pub fn failed_if(failed: bool) -> Status {
        if failed { Status::Failed } else { Status::Fine }
    }

    /// A failure counts, whatever else the run could not show.
    pub fn of_a_run(has_failed: bool, is_inconclusive: bool) -> Status {
        if is_inconclusive && !has_failed { Status::Inconclusive } else { Status::failed_if(has_failed) }
    }

    /// `git bisect run` skips the commit for 125, blames it for any other code below 128, and aborts from 128 on.
    pub fn code(self, for_git: bool) -> u8 {
        match self {
            Status::Fine => 0,
            Status::Failed => 1,
            Status::Fault if for_git => 128,
            Status::Fault => 2,
            Status::Inconclusive if for_git => 125,
            Status::Inconclusive => 3,
            Status::DoesNotCompile => 125,
            Status::Interrupted => interrupt::EXIT_CODE,
        }
    }

    /// Reports an error, and says what it comes to.
    pub fn of(outcome: anyhow::Result<Status>) -> Status {
        let error = match outcome {
            Err(error) if interrupt::happened() && error.is::<NotSaved>() => error,
            _ if interrupt::has_cut_the_command_short() => {
                print_to_errors("interrupted\n");
                return Status::Interrupted;
            }
            Ok(status) => return status,
            Err(error) => error,
        };
        let mut message = complaint(&error);
        message.extend(ulimits::file_size_note(&message).map(|note| note + "\n"));
        let disagreement: Option<&Disagreement> = error.downcast_ref();
        message.extend(disagreement.map(|disagreement| evidence::two_answers(&disagreement.answers)));
        let fault = disagreement.map(|disagreement| &disagreement.fault).or(error.downcast_ref());
        if let Some(Fault { errors, input, .. }) = fault {
            if !errors.trim_ascii().is_empty() {
                message += &format!("its standard error ends with:\n{}", indented(evidence::error_lines(errors)));
            }
            if let Some(input) = input {
                let kept =
                    crate::build::keep_file("fault.in", input).map(|path| format!(", kept as {}", path.display()));
                message +=
                    &format!("the input{}:\n{}", kept.unwrap_or_default(), indented(text::head(input, INPUT_LINES)));
            }
        }
        print_to_errors(&message);
        if error.is::<SolutionDoesNotCompile>() { Status::DoesNotCompile } else { Status::Fault }
    }
}

pub fn complaint(error: &anyhow::Error) -> String {
    format!("{BAD}error{BAD:#}: {}\n", visible(&format!("{error:#}").replace(": \n", ":\n")))
}
