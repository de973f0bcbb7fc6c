//! Families: the named ways to draw inputs. A model keeps its own as an enum, and shows the harness a list.

/// A named way to draw inputs.
#[derive(Clone, Copy, Debug)]
pub struct Family {
    pub name: &'static str,
    /// The mistake that it is aimed at.
    pub catches: &'static str,
    /// A subtask whose inputs cannot have this shape.
    pub not_in: Option<usize>,
}

impl Family {
    pub fn fits(&self, subtask: Option<usize>) -> bool {
        self.not_in.is_none() || self.not_in != subtask
    }
}

/// The enum of one model's families. A variant's name keys its random stream, so renaming one changes its cases.
pub(crate) trait FamilyEnum: Copy + PartialEq + Into<&'static str> + strum::VariantArray {
    /// The mistake that it is aimed at.
    fn catches(self) -> &'static str;

    /// A subtask whose inputs cannot have this shape.
    fn not_in(self) -> Option<usize> {
        None
    }

    fn name(self) -> &'static str {
        self.into()
    }

    fn to_family(self) -> Family {
        Family { name: self.name(), catches: self.catches(), not_in: self.not_in() }
    }
}
