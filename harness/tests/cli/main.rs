//! The real binary, used as a user would.

mod beside;
mod bisect;
mod builds;
mod checkers;
mod commands;
mod contest;
mod corpus;
mod crashes;
mod exports;
mod forks;
mod generating;
mod judge;
mod languages;
mod listen;
mod manual;
mod named_files;
mod needs;
mod own_problems;
mod page;
mod released;
mod reporting;
mod running;
mod sandbox;
mod signals;
mod stress;
mod testset;
