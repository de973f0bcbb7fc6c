//! Families: the named ways to draw inputs. A model keeps its own as an enum, and shows the harness a list.

/// A family is a named way to draw inputs.
#[derive(Clone, Copy, Debug)]
pub struct Family {
    pub name: &'static str,
    /// The family is aimed at this mistake.
    pub catches: &'static str,
    /// The inputs of this subtask cannot have the family's shape.
    pub not_in: Option<usize>,
    /// Only a killer has a threat. It takes no turn among the others, so that seeds keep their cases.
    pub killer: Option<Threat>,
    /// If set, each of its cases has a shape of its own, the same at every size. It takes no turn either.
    pub is_diverse: bool,
}

/// A threat says what a killer does, and so how it is best tried.
#[derive(Clone, Copy, Debug)]
pub struct Threat {
    pub harm: Harm,
    /// The cases with numbers below this are its distinct constructions, the likeliest to kill first.
    pub variants: u64,
    /// With every count at 1, the cases with numbers below this are each a famous value.
    pub singles: u64,
    /// Only this runtime has the weakness.
    pub victim: Option<Runtime>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Harm {
    /// It shows on a small input too.
    Mistake,
    /// It needs the bounds to show.
    Overflow,
    Slowness,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Runtime {
    Cpp,
    Python,
    Jvm,
    Other,
}

impl Family {
    pub fn takes_turns(&self) -> bool {
        self.killer.is_none() && !self.is_diverse
    }

    pub fn fits(&self, subtask: Option<usize>) -> bool {
        self.not_in.is_none() || self.not_in != subtask
    }
}

/// An enum lists one model's families. A variant's name keys its random stream, so renaming one changes its cases.
pub(crate) trait FamilyEnum: Copy + PartialEq + Into<&'static str> + strum::VariantArray {
    /// Names the mistake that the family is aimed at.
    fn catches(self) -> &'static str;

    /// Gives a subtask whose inputs cannot have this shape.
    fn not_in(self) -> Option<usize> {
        None
    }

    fn threat(self) -> Option<Threat> {
        None
    }

    fn is_diverse(self) -> bool {
        false
    }

    fn name(self) -> &'static str {
        self.into()
    }

    fn to_family(self) -> Family {
        Family {
            name: self.name(),
            catches: self.catches(),
            not_in: self.not_in(),
            killer: self.threat(),
            is_diverse: self.is_diverse(),
        }
    }
}
