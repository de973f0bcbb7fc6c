//! Where a program finds its input, and leaves its output.

use crate::task::{Io, Role};

#[derive(Clone, Copy, Default)]
pub struct Streams<'a> {
    pub input: InputPlace<'a>,
    pub output: OutputPlace<'a>,
    /// The run keeps as much of standard error as the output limit allows, and not only its last lines.
    pub keeps_all_errors: bool,
    /// Only a program that talks to another has a channel.
    pub channel: Option<Channel>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Channel {
    Standard,
    /// The paths of the one to read and the one to write follow the command.
    Fifos,
    /// The paths follow the command, with the one to write first.
    ReversedFifos,
    /// The program gets harness's own standard streams, where a judge has put the other program.
    Inherited,
    /// The user types its input, and sees its output as it comes.
    Terminal,
}

/// A file is in the run's working folder.
#[derive(Clone, Copy, Default)]
pub enum InputPlace<'a> {
    #[default]
    Standard,
    File(&'a str),
    Both(&'a str),
}

#[derive(Clone, Copy, Default)]
pub enum OutputPlace<'a> {
    #[default]
    Standard,
    File(&'a str),
    FileOrElseStandard(&'a str),
    /// Of several inputs that a generator has written, the seed picks one.
    StandardOrElseAnInput,
    /// The run keeps all inputs that a generator has written.
    StandardAndAllInputs,
}

impl Streams<'_> {
    pub const OF_A_GENERATOR: Streams<'static> = Streams {
        input: InputPlace::Standard,
        output: OutputPlace::StandardOrElseAnInput,
        keeps_all_errors: false,
        channel: None,
    };

    /// What the user has typed cannot be given to a second run.
    pub fn is_live(&self) -> bool {
        self.channel == Some(Channel::Terminal)
    }

    /// A solution gets only what a judge would give it. A trusted program may use either.
    pub fn of(io: &Io, role: Role) -> Streams<'_> {
        let is_on_trial = role == Role::Solution;
        let input = io.input_file.as_deref().map(if is_on_trial { InputPlace::File } else { InputPlace::Both });
        let output = io.output_file.as_deref().map(if is_on_trial {
            OutputPlace::File
        } else {
            OutputPlace::FileOrElseStandard
        });
        Streams { input: input.unwrap_or_default(), output: output.unwrap_or_default(), ..Streams::default() }
    }
}
