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
}

impl TreeShape {
    pub fn any(random: &mut Random) -> TreeShape {
        use TreeShape::*;
        random.pick(&[Random, Random, Random, Deep, Deep, Path, Star, Caterpillar, Broom, Binary, Spider])
    }

    /// Draws the edges `(parent, child)` for the children 1, 2, …; every parent is smaller than its child.
    pub fn draw(self, random: &mut Random, vertices: usize) -> Vec<super::Edge> {
        let half = (vertices as u32).div_ceil(2);
        let width = random.random_range(2..=4);
        let parent = |child: u32| match self {
            TreeShape::Random => random.random_range(0..child),
            TreeShape::Star => 0,
            TreeShape::Caterpillar if child >= half => random.random_range(0..half),
            TreeShape::Broom if child >= half => half - 1,
            TreeShape::Path | TreeShape::Caterpillar | TreeShape::Broom => child - 1,
            TreeShape::Binary => (child - 1) / 2,
            TreeShape::Deep => random.random_range(child.saturating_sub(width)..child),
            TreeShape::Spider => child.saturating_sub(width),
        };
        (1..vertices as u32).map(parent).zip(1..).collect()
    }
}
