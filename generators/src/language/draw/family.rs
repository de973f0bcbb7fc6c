//! The families of a described input, called styles, and the mistake that each catches.

use crate::family::FamilyEnum;
use crate::language::schema::Schema;
use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Style {
    Mixed,
    SmallValues,
    Uniform,
    Ties,
    High,
    Ends,
    Sorted,
    Powers,
    Low,
    Reversed,
    Equal,
    Periodic,
    Path,
    Star,
    Caterpillar,
    Binary,
    Sparse,
    Dense,
    OneHuge,
    ManySmall,
    Apart,
}

impl FamilyEnum for Style {
    fn catches(self) -> &'static str {
        match self {
            Self::Mixed => "mistakes that need different kinds of value together",
            Self::SmallValues => "ties, zeros and signs",
            Self::Uniform => "the ordinary case",
            Self::Ties => "equal values",
            Self::High => "overflow",
            Self::Ends => "off-by-one at the bounds",
            Self::Sorted => "work that is quadratic on sorted data",
            Self::Powers => "bit tricks and table sizes",
            Self::Low => "a starting value of 0 for a maximum; negative overflow",
            Self::Reversed => "work that is quadratic on reversed data",
            Self::Equal => "one value throughout; one-letter words",
            Self::Periodic => "borders, hashes and repeats",
            Self::Path => "recursion depth; work per level",
            Self::Star => "work that is quadratic in a degree",
            Self::Caterpillar => "depth and branching together",
            Self::Binary => "merging that is slow on even splits",
            Self::Sparse => "bridges and pieces",
            Self::Dense => "many paths between two vertices",
            Self::OneHuge => "one test that takes the whole total",
            Self::ManySmall => "state that is not reset, or is reset at full size, between tests",
            Self::Apart => "mistakes that need each variable at a magnitude, a pattern and a count of its own",
        }
    }

    fn is_diverse(self) -> bool {
        self == Self::Apart
    }
}

impl Style {
    /// Lists the styles that mean something for a description.
    pub fn all_for(schema: &Schema) -> Vec<Style> {
        let has_nested_counts = schema.variables.iter().any(|variable| !variable.partners.is_empty());
        let applies = |style: &Style| match style {
            Self::Path | Self::Star | Self::Caterpillar | Self::Binary | Self::Sparse | Self::Dense => schema.has_graph,
            Self::OneHuge | Self::ManySmall => has_nested_counts,
            _ => true,
        };
        Self::VARIANTS.iter().copied().filter(applies).collect()
    }
}
