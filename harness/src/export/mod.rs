//! Writes test sets as judges want them: a file for each judge.

mod check;
mod cms;
mod comparison;
mod dmoj;
mod format;
mod groups;
mod hardened;
mod install;
mod kattis;
mod limits;
mod package;
mod problem_folder;
mod received_layout;
pub mod skeleton;
mod statement;
mod wrapper;
mod zipped;

pub use check::{Compared, compare};
pub use format::{Format, LaidOut};
pub use hardened::save as save_hardened;
pub use install::{Staging, finish_if_cut_off};
pub use package::Package;
pub use problem_folder::{Written, write_problem};
pub use received_layout::ReceivedLayout;
pub use zipped::Zipped;
