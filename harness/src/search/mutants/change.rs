//! Other text in the place of some bytes of a source.

use super::host::Host;
use super::syntax::Syntax;
use std::ops::Range;

#[derive(Clone)]
pub struct Change {
    pub(super) span: Range<usize>,
    pub(super) replacement: String,
    /// A change without a host needs a build of its own.
    pub(super) host: Option<Host>,
}

impl Change {
    /// Gives the whole source with this change in it.
    pub fn source(&self, syntax: &Syntax) -> String {
        self.within(syntax, 0..syntax.text.len())
    }

    pub(super) fn within(&self, syntax: &Syntax, part: Range<usize>) -> String {
        [&syntax.text[part.start..self.span.start], &self.replacement, &syntax.text[self.span.end..part.end]].concat()
    }

    pub fn can_share_a_build(&self) -> bool {
        self.host.is_some()
    }
}
