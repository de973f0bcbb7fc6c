//! Writes rules on values that differ across lists. A set holds those that have been read.

use super::Writer;
use crate::layout::Branch;
use crate::rules::Pool;
use generators::syntax::build::{name, require};
use generators::syntax::{Clause, ClauseKind, ExpressionKind, Line};

impl Writer<'_> {
    pub(super) fn is_pooled(&self, variable: usize) -> bool {
        self.facts.pools.iter().any(|pool| pool.members.concat().contains(&variable))
    }

    /// Declares the sets whose first member lies in this list. Each test has its own.
    pub(super) fn open_pools(&self, repeat: usize) -> Vec<Line> {
        let layout = self.layout;
        let outermost = |variable: usize| layout.lists_around(layout.variables[variable].block).last();
        let starts_here =
            |pool: &&Pool| outermost(pool.members[0][0]).is_some_and(|Branch { repeat: own, .. }| own == repeat);
        self.facts.pools.iter().filter(starts_here).map(|pool| declaration(&self.set_of(pool))).collect()
    }

    /// Gives what follows the last column of a member.
    pub(super) fn pooling(&self, variable: usize) -> Vec<Clause> {
        let mut clauses = Vec::new();
        for pool in &self.facts.pools {
            let Some(nth) = pool.members.iter().position(|it| it.iter().max() == Some(&variable)) else { continue };
            let [is_new, addition] = self.test_and_addition(&pool.members[nth], &self.set_of(pool));
            clauses.extend((pool.has_no_repeats || nth > 0).then_some(is_new));
            clauses.extend((pool.has_no_repeats || nth == 0).then_some(addition));
        }
        clauses
    }

    fn set_of(&self, pool: &Pool) -> String {
        let firsts = pool.members.iter().map(|columns| self.names[columns[0]].as_str());
        format!("all_{}", Vec::from_iter(firsts).join("_"))
    }

    pub(super) fn test_and_addition(&self, columns: &[usize], set: &str) -> [Clause; 2] {
        let member = Vec::from_iter(columns.iter().map(|&it| self.names[it].as_str().into()));
        let is_new = ExpressionKind::InCollection { member: member.clone(), is_negated: true, collection: name(set) };
        [require(is_new.into()), ClauseKind::Collect { is_removal: false, member, collection: name(set) }.into()]
    }
}

pub fn declaration(set: &str) -> Line {
    vec![ClauseKind::Let(name(set), "set".into()).into()]
}
