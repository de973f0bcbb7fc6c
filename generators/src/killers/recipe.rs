//! One case of a killer, while it is being made.

use crate::editable::EditableInput;
use crate::model::DrawError;
use crate::random::Random;
use crate::{Case, Size, SizeHints};

/// Such a function draws the input that a killer edits.
pub type Blank<'m, 'f> = &'f dyn Fn(&Case, &SizeHints) -> Result<EditableInput<'m>, DrawError>;

pub struct Recipe<'m, 'f> {
    pub case: &'f Case,
    pub blank: Blank<'m, 'f>,
    /// The stream is the same at every size, so that a small case tells what the large one of its number will do.
    pub random: Random,
}

impl<'m> Recipe<'m, '_> {
    /// Says which of so many constructions this case is.
    pub fn variant(&self, variants: u64) -> u64 {
        self.case.number % variants
    }

    /// The first cases are the textbook ones, and later ones stray.
    pub fn is_textbook(&self, variants: u64) -> bool {
        self.case.number < variants
    }

    pub fn is_large(&self) -> bool {
        self.case.size >= Size::Large
    }

    pub fn editable(&self, size_hints: &SizeHints) -> Result<EditableInput<'m>, DrawError> {
        let mut editable = (self.blank)(self.case, size_hints)?;
        editable.keep_within(self.case.magnitude);
        Ok(editable)
    }
}
