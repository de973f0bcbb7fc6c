//! The logic of searching, on the fake machine: no process is started and no clock is read.

mod confirming;
mod layers;
mod reaching;
mod repairing;
mod repeating;
mod residing;
mod scheduling;
mod scoring;
mod second_opinions;
mod self_checking;
mod setting;
mod sharing;
mod shrinking;
mod stressing;
mod test_names;
mod whole_runs;
