//! Trees of the shapes that break programs.

use crate::random::{Draws, Random};
use rand::Rng;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TreeShape {
    Random,
    Path,
    Star,
    Caterpillar,
    Broom,
    Binary,
    Deep,
    /// Long legs run from one centre.
    Spider,
    /// A path forks a few times, so that deep vertices meet far up.
    Forked,
    /// Each parent is among the latest vertices, of any number, so every depth between a path's and a bush's occurs.
    Narrow,
    /// Each vertex has the same number of children.
    Full,
}

impl TreeShape {
    pub fn any(random: &mut Random) -> TreeShape {
        use TreeShape::*;
        random.pick(&[Random, Random, Random, Deep, Deep, Path, Star, Caterpillar, Broom, Binary, Spider])
    }

    pub fn any_or_branching(random: &mut Random) -> TreeShape {
        use TreeShape::*;
        if random.random() { TreeShape::any(random) } else { random.pick(&[Forked, Forked, Narrow, Narrow, Full]) }
    }

    /// Draws the edges `(parent, child)` for the children 1, 2, …; every parent is smaller than its child.
    pub fn draw(self, random: &mut Random, vertices: usize) -> Vec<super::Edge> {
        let half = (vertices as u32).div_ceil(2);
        let width = match self {
            TreeShape::Forked | TreeShape::Narrow | TreeShape::Full => {
                random.log_uniform(2, 2 + vertices.isqrt() as i128) as u32
            }
            _ => random.random_range(2..=4),
        };
        let parent = |child: u32| match self {
            TreeShape::Random => random.random_range(0..child),
            TreeShape::Star => 0,
            TreeShape::Caterpillar if child >= half => random.random_range(0..half),
            TreeShape::Broom if child >= half => half - 1,
            TreeShape::Forked if random.one_in(1 + vertices as u32 / width) => random.random_range(0..child),
            TreeShape::Path | TreeShape::Caterpillar | TreeShape::Broom | TreeShape::Forked => child - 1,
            TreeShape::Full => (child - 1) / width,
            TreeShape::Binary => (child - 1) / 2,
            TreeShape::Deep | TreeShape::Narrow => random.random_range(child.saturating_sub(width)..child),
            TreeShape::Spider => child.saturating_sub(width),
        };
        (1..vertices as u32).map(parent).zip(1..).collect()
    }
}
