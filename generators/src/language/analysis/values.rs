//! Numbers and words: what stands after a name's colon.

use super::{Analyser, Modifiers, accept, peek, take};
use crate::language::error::{Parsed, Span, mistake};
use crate::language::expr::Expr;
use crate::language::schema::{Extent, Item, Kind, LetterRules, Number, VarId, Word};
use crate::language::syntax::{Amount, Domain, Flag, Head, Located, ModifierKind, Name, Quoted, Range};

impl<'a> Analyser<'a> {
    /// Each name before a colon gets the domain for itself, and as many of the modifiers as apply to it.
    pub(super) fn values(
        &mut self,
        heads: &'a [Head],
        domain: &'a Located<Domain>,
        all: Modifiers<'a>,
        line: &mut Vec<Item>,
    ) -> Parsed<()> {
        let mut modifiers = all;
        // Beside an array, `distinct` and `sorted` are about its elements alone.
        let orders_letters = heads.iter().all(|head| head.length.is_none());
        for Head { name, length } in heads {
            modifiers = all;
            let mut item = match length {
                Some(length) => self.array(name, length, domain, &mut modifiers)?,
                None => self.value(name, Kind::Number, domain, &mut modifiers)?,
            };
            let mut conditions = Vec::new();
            match &mut item {
                Item::Number(number) => self.filters(number.var, None, &mut modifiers)?,
                Item::Word(word) => {
                    conditions = self.word_filters(word, &mut modifiers)?;
                    while orders_letters && self.letter_rule(word, &mut modifiers)? {
                        conditions.extend(self.word_filters(word, &mut modifiers)?);
                    }
                }
                _ => {}
            }
            line.push(item);
            line.extend(conditions);
        }
        self.refuse_the_rest(modifiers)
    }

    pub(super) fn value(
        &mut self,
        name: &Name,
        kind: Kind,
        domain: &'a Located<Domain>,
        modifiers: &mut Modifiers,
    ) -> Parsed<Item> {
        let span = domain.span.clone();
        match &domain.node {
            Domain::Numbers(range) => self.ranged(name, kind, range, modifiers),
            Domain::Set(set) => self.set_value(name, kind, set, span),
            Domain::Words { length, alphabet } => self.word(name, length, alphabet, accept(modifiers, Flag::Balanced)),
            Domain::Permutation => {
                mistake(span, "a permutation needs a length", format!("write `{}[N]: permutation`", name.node))
            }
        }
    }

    fn ranged(&mut self, name: &Name, kind: Kind, range: &'a Range, modifiers: &mut Modifiers) -> Parsed<Item> {
        let (low, high) = (self.quantity(&range.low)?, self.quantity(&range.high)?);
        let span = range.span();
        let mut scale = None;
        let mut width = 0;
        loop {
            match peek(modifiers) {
                Some(&ModifierKind::Decimals(places)) => scale = Some(places),
                Some(&ModifierKind::Width(digits)) => width = digits as usize,
                _ => break,
            }
            take(modifiers);
        }
        if scale.is_none() && (low.is_decimal_constant() || high.is_decimal_constant()) {
            return mistake(span, "a decimal range must say how many places", "add `decimals 6`");
        }
        let scale = scale.unwrap_or(0);
        let (low, high) = (low.rounded_up(scale), high.rounded_down(scale));
        if [&low, &high].iter().any(|end| end.is_known_before(0) && !matches!(end, Expr::Const(_))) {
            return mistake(span, "this range has no value in 128 bits", "use smaller numbers");
        }
        let var = self.define(name, kind)?;
        self.variables[var].scale = scale;
        check_range(&low, &high, span)?;
        Ok(Item::Number(self.number(var, low, high, width)))
    }

    pub(super) fn number(&mut self, var: VarId, low: Expr, high: Expr, width: usize) -> Number {
        self.learn_range(var, &low, &high);
        Number { var, low, high, width }
    }

    /// Analyses `N`, or `1..10` for a count that the input does not state.
    pub(super) fn extent(&mut self, amount: &'a Amount) -> Parsed<Extent> {
        let [written, _] = amount.ends();
        let low = self.integer(written)?;
        if matches!(low, Expr::Const(..0)) {
            return mistake(written.span.clone(), "a count cannot be negative", "use 0 or more");
        }
        let Amount::Between(range) = amount else { return Ok(Extent::Exactly(low)) };
        let high = self.integer(&range.high)?;
        check_range(&low, &high, range.span())?;
        Ok(Extent::Between(low, high))
    }

    fn word(&mut self, name: &Name, length: &'a Amount, written: &Located<Quoted>, balanced: bool) -> Parsed<Item> {
        let length = self.extent(length)?;
        let mut alphabet = alphabet(&written.node, &written.span)?;
        if balanced && alphabet.len() != 2 {
            let hint = "write the opening one first: \"()\"";
            return mistake(written.span.clone(), "a balanced word has two characters", hint);
        }
        let as_written = alphabet.clone();
        if !balanced {
            alphabet.sort_unstable();
        }
        let var = self.define(name, Kind::Word)?;
        self.ambiguous |= matches!(&length, Extent::Between(low, _) if !matches!(low, Expr::Const(1..)));
        self.learn_word(var, &length, balanced);
        Ok(Item::Word(Word { var, length, alphabet, as_written, balanced, letters: LetterRules::default() }))
    }
}

pub fn check_range(low: &Expr, high: &Expr, span: Span) -> Parsed<()> {
    match (low, high) {
        (Expr::Const(low), Expr::Const(high)) if low > high => {
            mistake(span, "this range is empty", "the smaller end comes first")
        }
        _ => Ok(()),
    }
}

/// Lists the distinct characters of a quoted set such as "a-z0-9_". A dash at either end is itself.
pub fn alphabet(text: &Quoted, span: &Span) -> Parsed<Vec<u8>> {
    let mut rest = text.as_bytes();
    if rest.is_empty() || !rest.iter().all(u8::is_ascii_graphic) {
        return mistake(span.clone(), "an alphabet is visible ASCII characters", "a word cannot hold blanks");
    }
    let mut alphabet = Vec::new();
    loop {
        let (from, to, after) = match rest {
            [from, b'-', to, after @ ..] => (*from, *to, after),
            [single, after @ ..] => (*single, *single, after),
            [] => return Ok(alphabet),
        };
        if from > to {
            let range = format!("{}-{}", from as char, to as char);
            return mistake(span.clone(), format!("`{range}` runs backwards"), "to mean the dash itself, put it last");
        }
        alphabet.extend((from..=to).filter(|c| !alphabet.contains(c)).collect::<Vec<_>>());
        rest = after;
    }
}
