//! Finds the values that use up their own room from row to row, as `T: prev(T, 0)+1..10^9` does. Drawn freely, they
//! would reach the end of it within twenty rows. Like hints, paces only steer draws.

use super::algebra::{slope, substituted};
use super::expr::{Expr, Op};
use super::schema::{Block, Change, Extent, Hint, Item, Kind, Number, Pace, Rows, Update, VarId, Variable};

/// A feed is a value that some rows put into a slot.
struct Feed<'d> {
    slot: usize,
    value: &'d Expr,
    rows: &'d Rows,
    /// The first row finds this in the slot, if the rows say so.
    first: Option<&'d Expr>,
}

/// A link is a value that the one before it in a chain pushes along, by at least `step`.
#[derive(Clone)]
struct Link<'d> {
    number: &'d Number,
    step: Expr,
}

#[derive(Default)]
struct Survey<'d> {
    numbers: Vec<&'d Number>,
    feeds: Vec<Feed<'d>>,
}

/// The variables' limits must be known.
pub fn find(root: &Block, variables: &mut [Variable]) {
    let mut survey = Survey::default();
    survey.block(root, None);
    for feed in &survey.feeds {
        match feed.value {
            Expr::Var(var) => survey.pace_chain(feed, *var, variables),
            _ => survey.pace_spending(feed, variables),
        }
    }
}

/// Lists expressions that the number's range and its demand keep at 0 or above.
fn margins(number: &Number, variables: &[Variable]) -> Vec<Expr> {
    let own = Expr::Var(number.var);
    let of_range = [Op::Sub.of(own.clone(), number.low.clone()), Op::Sub.of(number.high.clone(), own)];
    let margin = |part: &Expr| match part {
        Expr::Binary(op @ (Op::Less | Op::AtMost), left, right) => {
            let difference = Op::Sub.of((**right).clone(), (**left).clone());
            Some(Op::Sub.of(difference, Expr::Const((*op == Op::Less).into())))
        }
        _ => None,
    };
    let Variable { demand, hints, .. } = &variables[number.var];
    let conditions = demand.iter().chain(hints.iter().map(|hint| &hint.holds));
    conditions.flat_map(Expr::parts).filter_map(margin).chain(of_range).collect()
}

/// Gives the expression with 0 for all that changes from row to row.
fn fixed_part(expr: &Expr, rows: &Rows) -> Expr {
    expr.replacing(&|part| {
        let is_leaf = !matches!(part, Expr::Binary(..) | Expr::Abs(_));
        (is_leaf && !part.is_known_before(rows.first_var)).then_some(Expr::Const(0))
    })
}

impl<'d> Survey<'d> {
    fn block(&mut self, block: &'d Block, within: Option<&'d Rows>) {
        for item in &block.items {
            match (item, within) {
                (Item::Number(number), _) => self.numbers.push(number),
                (Item::Update(Update { slot, change: Change::Assign(value), .. }), Some(rows)) => {
                    let is_a_fresh_start = value.is_known_before(rows.first_var);
                    self.feeds.extend((!is_a_fresh_start).then_some(Feed { slot: *slot, value, rows, first: None }));
                }
                (Item::Rows(rows), _) => {
                    for carry in &rows.carries {
                        self.feeds.push(Feed { slot: carry.slot, value: &carry.next, rows, first: Some(&carry.first) });
                    }
                    self.block(&rows.body, Some(rows));
                }
                (Item::Either(branches), _) => branches.iter().for_each(|branch| self.block(branch, within)),
                (Item::Glue(parts), _) => self.block(parts, within),
                _ => {}
            }
        }
    }

    /// Finds the values by which the slot pushes `last` up, for a `direction` of 1, or down, for -1.
    fn chain(&self, feed: &Feed, last: VarId, direction: i128, variables: &[Variable]) -> Option<Vec<Link<'d>>> {
        let mut chains = vec![(Expr::Running(feed.slot), Vec::new())];
        for &number in self.numbers.iter().filter(|number| (feed.rows.first_var..=last).contains(&number.var)) {
            let own = Expr::Var(number.var);
            let extended = |margin: &Expr| {
                let (_, chain) = chains.iter().rfind(|(pusher, _)| slope(margin, pusher) == -direction)?;
                let step = fixed_part(margin, feed.rows).negated();
                Some([&chain[..], &[Link { number, step }]].concat())
            };
            let margins = margins(number, variables);
            let chain = margins.iter().filter(|margin| slope(margin, &own) == direction).find_map(extended);
            chains.extend(chain.map(|chain| (own, chain)));
        }
        chains.pop().filter(|(end, _)| *end == Expr::Var(last)).map(|(_, chain)| chain)
    }

    fn pace_chain(&self, feed: &Feed, last: VarId, variables: &mut [Variable]) {
        let (rises, chain) = match [1, -1].map(|direction| self.chain(feed, last, direction, variables)) {
            [Some(chain), None] => (true, chain),
            [None, Some(chain)] => (false, chain),
            // A value that is held from both sides stays near the previous one anyway.
            _ => return,
        };
        let least_step = chain.iter().fold(Expr::Const(0), |sum, link| Op::Add.of(sum, link.step.clone()));
        for link in &chain {
            let pace = Pace { rises, sharers: chain.len() as i128, least_step: least_step.clone(), budget: None };
            variables[link.number.var].pace = Some(pace);
        }
        hint_room(feed, &chain, rises, least_step, variables);
    }

    /// Paces X in `Left -= X`, where nothing is ever given back and X is held by what is left.
    fn pace_spending(&self, feed: &Feed, variables: &mut [Variable]) {
        let slot = Expr::Running(feed.slot);
        let step_of = |feed: &Feed| match feed.value {
            Expr::Binary(op @ (Op::Add | Op::Sub), left, _) if **left == slot => Some(*op),
            _ => None,
        };
        let mut alike = self.feeds.iter().filter(|other| other.slot == feed.slot);
        if step_of(feed).is_none() || alike.any(|other| step_of(other) != step_of(feed)) {
            return;
        }
        for &number in self.numbers.iter().filter(|number| number.var >= feed.rows.first_var) {
            let own = Expr::Var(number.var);
            if slope(feed.value, &own) == 0 || variables[number.var].limits.0 < 0 {
                continue;
            }
            let is_budget = |margin: &Expr| slope(margin, &own) < 0 && slope(margin, &slot) != 0;
            if let Some(margin) = margins(number, variables).into_iter().find(is_budget) {
                let budget = margin.with(&own, &Expr::Const(0));
                let least_step = fixed_part(&number.low, feed.rows);
                variables[number.var].pace = Some(Pace { rises: true, sharers: 1, least_step, budget: Some(budget) });
            }
        }
    }
}

/// The range must be long enough for all the steps.
fn hint_room(feed: &Feed, chain: &[Link], rises: bool, least_step: Expr, variables: &mut [Variable]) {
    let (Extent::Exactly(count), Some(first), Some(last)) = (&feed.rows.extent, chain.first(), chain.last()) else {
        return;
    };
    let (from, to) = if rises { (&first.number, &last.number) } else { (&last.number, &first.number) };
    let room = Op::Sub.of(to.high.clone(), from.low.clone());
    let room = feed.first.map_or(room.clone(), |first| substituted(&room, feed.slot, first));
    let holds = Op::AtMost.of(Op::Sub.of(Op::Mul.of(least_step, count.clone()), first.step.clone()), room);
    let Some(var) = holds.variables().into_iter().max() else { return };
    let is_always_reached = variables[var].branch_depth == variables[first.number.var].branch_depth;
    if is_always_reached && holds.is_known_before(feed.rows.first_var) && variables[var].kind == Kind::Number {
        variables[var].hints.push(Hint { holds, monotone: true, at: None });
    }
}
