//! `polygon (X, Y)` and its options, after rows that each give a vertex.

use super::{Analyser, Modifiers, peek, take};
use crate::language::error::{Parsed, mistake};
use crate::language::expr::{Expr, Op};
use crate::language::schema::{Extent, Number, PolygonRows, Rows};
use crate::language::syntax::{Flag, ModifierKind, Name};
use crate::shapes::polygon::{CORNERS_CUBED_PER_AREA, FEWEST_VERTICES, PolygonRules, Turn};

const HINT: &str = "write `repeat N { X, Y: -1000..1000 } polygon (X, Y)`";

fn options(modifiers: &mut Modifiers) -> Parsed<PolygonRules> {
    let mut rules = PolygonRules::default();
    while let Some(ModifierKind::Flag(flag)) = peek(modifiers) {
        match flag {
            Flag::Convex => rules.convex = true,
            Flag::Strict => rules.strict = true,
            Flag::Clockwise | Flag::Counterclockwise if rules.direction.is_some() => {
                return mistake(take(modifiers), "the direction is given twice", "leave both out to allow either");
            }
            Flag::Clockwise => rules.direction = Some(Turn::Right),
            Flag::Counterclockwise => rules.direction = Some(Turn::Left),
            _ => break,
        }
        take(modifiers);
    }
    Ok(rules)
}

impl Analyser<'_> {
    pub(super) fn polygon(&mut self, rows: &Rows, names: &[Name], modifiers: &mut Modifiers) -> Parsed<PolygonRows> {
        let span = take(modifiers);
        let columns: Option<Vec<&Number>> =
            self.columns(rows, names)?.into_iter().map(|var| rows.column(var)).collect();
        let Some(&[x, y]) = columns.as_deref() else {
            return mistake(span, "a vertex is two numbers of its row", HINT);
        };
        if ![&x.low, &x.high, &y.low, &y.high].iter().all(|end| end.is_known_before(rows.first_var)) {
            return mistake(span, "a coordinate has the same range in every row", HINT);
        }
        let rules = options(modifiers)?;
        if let Extent::Exactly(count) = &rows.extent {
            self.learn_polygon(rules, count, [x, y]);
        }
        Ok(PolygonRows { rules, coordinates: [x.var, y.var] })
    }

    /// Bounds that the input itself gives must leave room for the vertices.
    fn learn_polygon(&mut self, rules: PolygonRules, count: &Expr, coordinates: [&Number; 2]) {
        self.add_hint(Op::AtMost.of(Expr::Const(FEWEST_VERTICES as i128), count.clone()), true);
        let [width, height] = coordinates.map(|column| Op::Sub.of(column.high.clone(), column.low.clone()));
        let area = Op::Mul.of(width.clone(), height.clone());
        // Fixed bounds need no estimate: a draw finds out exactly how many vertices they hold.
        if area.variables().is_empty() {
            return;
        }
        let (needed, room) = match (rules.convex, rules.strict) {
            (true, true) => {
                (Op::Div.of(Op::Pow.of(count.clone(), Expr::Const(3)), Expr::Const(CORNERS_CUBED_PER_AREA)), area)
            }
            (true, false) => (count.clone(), Op::Mul.of(Expr::Const(2), Op::Add.of(width, height))),
            (false, _) => (count.clone(), area),
        };
        self.add_hint(Op::AtMost.of(needed, room), true);
    }
}
