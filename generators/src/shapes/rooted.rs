//! A tree hung from vertex 0, and the removal of vertices that leaves a tree.

use super::Adjacency;
use std::ops::Range;

pub struct Rooted {
    /// The root is its own parent.
    pub parent: Vec<u32>,
    /// Parents come before children, and every subtree is a contiguous run.
    pub preorder: Vec<u32>,
}

/// A contraction is what remains of a tree when some vertices are merged into their nearest remaining ancestor.
pub struct Contraction {
    pub kept: Vec<bool>,
    /// Every old vertex has here the new label of the vertex that it is, or is merged into.
    pub label: Vec<u32>,
}

impl Rooted {
    /// A graph that is no tree gives a spanning forest.
    pub fn new(tree: &Adjacency) -> Rooted {
        let mut parent = vec![u32::MAX; tree.vertices()];
        let mut preorder = Vec::with_capacity(tree.vertices());
        let mut stack = Vec::new();
        for root in 0..tree.vertices() as u32 {
            if parent[root as usize] == u32::MAX {
                parent[root as usize] = root;
                stack.push(root);
            }
            while let Some(vertex) = stack.pop() {
                preorder.push(vertex);
                for &child in tree.of(vertex).iter().rev() {
                    if parent[child as usize] == u32::MAX {
                        parent[child as usize] = vertex;
                        stack.push(child);
                    }
                }
            }
        }
        Rooted { parent, preorder }
    }

    /// Removes a run of the preorder, which is mostly whole subtrees, or else a run of labels.
    /// At least one vertex must remain; the first of them takes in those with no remaining ancestor.
    pub fn contract(&self, run: Range<usize>, by_preorder: bool) -> Contraction {
        let mut kept = vec![true; self.parent.len()];
        run.for_each(|place| kept[if by_preorder { self.preorder[place] as usize } else { place }] = false);
        let mut label = vec![0; kept.len()];
        (0..kept.len()).filter(|&vertex| kept[vertex]).zip(0..).for_each(|(vertex, new)| label[vertex] = new);
        if let Some(&heir) = self.preorder.iter().find(|&&vertex| kept[vertex as usize]) {
            label[0] = label[heir as usize];
        }
        for &vertex in self.preorder.iter().filter(|&&vertex| !kept[vertex as usize]) {
            label[vertex as usize] = label[self.parent[vertex as usize] as usize];
        }
        Contraction { kept, label }
    }
}
