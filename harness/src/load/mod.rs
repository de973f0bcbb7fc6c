//! Reads what users have. Each way to name a problem gives a `ProblemSpec`, which becomes the `Problem`.

pub mod answer_file;
pub mod archive;
pub mod beside;
pub mod builtin;
pub mod companion;
pub mod contest;
pub mod corpus;
mod declared;
mod examples;
mod flags;
mod folder;
pub mod hardened;
pub mod manifest;
pub mod own_page;
pub mod package;
mod publication;
pub mod same_program;
mod settings;
mod spec;
pub mod statement;
mod subtasks;
pub mod test_files;
pub mod test_names;
pub mod tools;
mod words;

pub use declared::declared;
pub use flags::ProblemArgs;
pub use folder::{FILE_NAME, files_named_in_settings};
pub use package::yaml;
pub use settings::seconds;
pub use spec::ProblemSpec;
pub use words::{flag_words, word_by_place};
