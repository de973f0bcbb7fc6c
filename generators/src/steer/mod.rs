//! Inputs that are aimed at one program: by what its source says, and by what it does when it runs. Whoever runs the
//! program brings the traces; nothing here depends on the order in which runs end.

mod at_bound;
mod choice_guide;
mod climb;
mod constants;
mod extremes;
mod guide;
mod last;
mod mutate;
mod part;
mod pool;
mod stretch;
mod suggest;
mod trace;

pub use at_bound::inputs_at;
pub use choice_guide::{ChoiceGuide, Proposal};
pub use climb::{Climb, Pattern};
pub use constants::Constants;
pub use extremes::{EXTREMES, extreme};
pub use guide::Guide;
pub use last::{with_another_last, without_last};
pub use part::part_of;
pub use suggest::{LargeSuggestion, Suggested, suggest};
pub use trace::{Site, Trace};
