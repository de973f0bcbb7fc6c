//! `tree(N)`, `graph(N, M)` and their options.

use super::rows::last_label;
use super::{Analyser, Modifiers};
use crate::language::error::{Parsed, Span, mistake};
use crate::language::expr::{Expr, Op};
use crate::language::schema::{Extent, GraphRows, Item, Kind};
use crate::language::syntax::{Expression, ExpressionKind, Flag, Line, Located, ModifierKind, Name};
use crate::shapes::graph::GraphRules;
use crate::shapes::guarantees::{Guarantees, Route};

struct Options<'a> {
    rules: GraphRules,
    guarantees: Guarantees<Expr>,
    first_label: i128,
    names: Option<&'a [Name; 2]>,
}

/// Names two options that do not go together.
fn clash(rules: GraphRules, guarantees: &Guarantees<Expr>, is_forest: bool) -> Option<&'static str> {
    let is_strong = rules.directed && matches!(guarantees.route, Some(Route::FromAllToAll));
    let clashes = [
        (is_forest && rules.directed, "`forest` and `directed`"),
        (guarantees.bipartite && rules.loops, "`bipartite` and `loops`"),
        (guarantees.ascending && rules.directed && rules.loops, "`directed ascending` and `loops`"),
        (is_strong && rules.acyclic, "`route all to all` and `acyclic`"),
        (is_strong && guarantees.ascending, "`route all to all` and `ascending`"),
        (is_strong && guarantees.bipartite, "`directed route all to all` and `bipartite`"),
    ];
    clashes.into_iter().find(|(holds, _)| *holds).map(|(_, options)| options)
}

impl<'a> Analyser<'a> {
    fn graph_options(&mut self, tree: bool, all: Modifiers<'a>) -> Parsed<Options<'a>> {
        let mut rules = GraphRules { tree, ..GraphRules::default() };
        let mut guarantees = Guarantees { bipartite: false, ascending: false, route: None };
        let mut first_label = 1;
        let mut names = None;
        let mut is_forest = false;
        for (place, Located { node, span }) in all.iter().enumerate() {
            match (node, tree) {
                (ModifierKind::From(first), _) => first_label = (*first).into(),
                (ModifierKind::As(ends), _) => names = Some(ends),
                (ModifierKind::Route(_), false) if guarantees.route.is_some() => {
                    return mistake(self.keyword(span), "`route` is given twice", "`all` stands for every vertex");
                }
                (ModifierKind::Route(ends), false) => guarantees.route = Some(self.route(ends, span)?),
                (ModifierKind::Flag(Flag::Ascending), _) => guarantees.ascending = true,
                (ModifierKind::Flag(Flag::Rooted), true) => rules.rooted = true,
                (ModifierKind::Flag(Flag::Directed), false) => rules.directed = true,
                (ModifierKind::Flag(Flag::Acyclic), false) => rules.acyclic = true,
                (ModifierKind::Flag(Flag::Multi), false) => rules.multi = true,
                (ModifierKind::Flag(Flag::Loops), false) => rules.loops = true,
                (ModifierKind::Flag(Flag::Connected), false) => rules.connected = true,
                (ModifierKind::Flag(Flag::Bipartite), false) => guarantees.bipartite = true,
                (ModifierKind::Flag(Flag::Forest), false) => is_forest = true,
                _ => self.refuse_the_rest(&all[place..])?,
            }
        }
        if let Some(options) = clash(rules, &guarantees, is_forest) {
            let span = all[0].span.start..all[all.len() - 1].span.end;
            return mistake(span, format_args!("{options} do not go together"), "leave one out");
        }
        rules.acyclic |= is_forest || rules.directed && guarantees.ascending;
        rules.connected |= !matches!(guarantees.route, None | Some(Route::Between(..)));
        Ok(Options { rules, guarantees, first_label, names })
    }

    /// Analyses `route 1 to N`, where either end may be `all`.
    fn route(&mut self, [from, to]: &'a [Expression; 2], span: &Span) -> Parsed<Route<Expr>> {
        let mut end = |written: &'a Expression| match &written.node {
            ExpressionKind::Name(name) if name.node == "all" && self.find(self.visible, "all").is_none() => Ok(None),
            _ => self.integer(written).map(Some),
        };
        let (from, to) = (end(from)?, end(to)?);
        if [&from, &to].into_iter().flatten().any(Expr::has_state) {
            return mistake(span.clone(), "an end of a route cannot be running state", "name a value of the input");
        }
        Ok(match (from, to) {
            (Some(from), Some(to)) => Route::Between(from, to),
            (Some(from), None) => Route::FromOneToAll(from),
            (None, Some(to)) => Route::FromAllToOne(to),
            (None, None) => Route::FromAllToAll,
        })
    }

    /// The edges must be enough for the route, and not more than two sides can hold.
    fn learn_guarantees(&mut self, rules: GraphRules, guarantees: &Guarantees<Expr>, vertices: &Expr, edges: &Expr) {
        if guarantees.bipartite && !rules.multi {
            let pairs = Op::Div.of(Op::Mul.of(vertices.clone(), vertices.clone()), Expr::Const(4));
            self.add_hint(Op::AtMost.of(edges.clone(), Op::Mul.of(pairs, Expr::Const(rules.edges_per_pair()))), true);
        }
        match &guarantees.route {
            Some(Route::Between(from, to)) => {
                let is_trivial = Op::Equal.of(from.clone(), to.clone());
                self.add_hint(Op::Or.of(is_trivial, Op::Less.of(Expr::Const(0), edges.clone())), false);
                if rules.directed && guarantees.ascending {
                    self.add_hint(Op::AtMost.of(from.clone(), to.clone()), true);
                }
            }
            Some(Route::FromAllToAll) if rules.directed => {
                let twice_a_tree = Op::Mul.of(Op::Sub.of(vertices.clone(), Expr::Const(1)), Expr::Const(2));
                self.add_hint(Op::AtMost.of(Op::Min.of(vertices.clone(), twice_a_tree), edges.clone()), true);
            }
            _ => {}
        }
    }

    pub(super) fn graph(
        &mut self,
        size: &'a Located<(Expression, Option<Expression>)>,
        modifiers: Modifiers<'a>,
        rest: &'a Line,
    ) -> Parsed<Item> {
        let Located { node: (vertices, edges), span } = size;
        let outside = self.visible;
        let is_tree = edges.is_none();
        let vertices = self.integer(vertices)?;
        let edges = match edges {
            Some(edges) => self.integer(edges)?,
            None => Op::Sub.of(vertices.clone(), Expr::Const(1)),
        };
        let Options { rules, guarantees, first_label, names } = self.graph_options(is_tree, modifiers)?;
        self.has_graph = true;
        self.learn_graph(rules, &vertices, &edges);
        self.learn_guarantees(rules, &guarantees, &vertices, &edges);
        let mut rows = self.open_rows(Extent::Exactly(edges), span.clone());
        self.open_block();
        let mut line = Vec::new();
        let unnamed =
            ["an edge's first end", "an edge's second end"].map(|name| Name { node: name.into(), span: span.clone() });
        for name in names.unwrap_or(&unnamed) {
            let var = self.define(name, Kind::Number)?;
            line.push(Item::Number(self.number(var, Expr::Const(first_label), last_label(&vertices, first_label), 0)));
        }
        let line = self.line(line, rest)?;
        rows.body = self.close_block(line);
        rows.graph =
            Some(GraphRows { vertices, first_label, rules, guarantees, ends: [rows.first_var, rows.first_var + 1] });
        self.hide(outside, rows.first_var);
        self.close_rows(rows)
    }
}
