//! One case of a killer, while it is being made.

use crate::canvas::Canvas;
use crate::model::DrawError;
use crate::random::Random;
use crate::{Case, Size, Wishes};

/// Draws the input that is painted over.
pub type Blank<'m, 'f> = &'f dyn Fn(&Case, &Wishes) -> Result<Canvas<'m>, DrawError>;

pub struct Recipe<'m, 'f> {
    pub case: &'f Case,
    pub blank: Blank<'m, 'f>,
    /// The same at every size, so that a small case tells what the large one of its number will do.
    pub random: Random,
}

impl<'m> Recipe<'m, '_> {
    /// Which of so many constructions this case is.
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

    pub fn canvas(&self, wishes: &Wishes) -> Result<Canvas<'m>, DrawError> {
        let mut canvas = (self.blank)(self.case, wishes)?;
        canvas.keep_within(self.case.magnitude);
        Ok(canvas)
    }
}
