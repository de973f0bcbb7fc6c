//! Parses terms and chains of comparisons. Each rule takes as much as it can, and takes nothing if it fails.

use super::lexer::{Kind, SET_BRACES, Token};
use super::term::{Name, Relation, Term};
use generators::syntax::{Function, Operator};

/// A rule that fails is tried again in another's place, which nesting multiplies. So the tries are counted too.
const MOST_DEPTH: usize = 48;
const MOST_ATTEMPTS: usize = 2000;
const COMPARISONS: [(char, Operator); 7] = [
    ('≤', Operator::AtMost),
    ('≥', Operator::AtLeast),
    ('<', Operator::Less),
    ('>', Operator::Greater),
    ('=', Operator::Equal),
    ('∈', Operator::Equal),
    ('≠', Operator::Unequal),
];

pub struct Parser<'t> {
    tokens: &'t [Token],
    pub at: usize,
    depth: usize,
    attempts: usize,
    /// Within bars, the next one closes them.
    is_within_bars: bool,
    /// After a comparison, two names side by side are a product.
    is_compared: bool,
}

impl<'t> Parser<'t> {
    pub fn new(tokens: &'t [Token], at: usize) -> Parser<'t> {
        Parser { tokens, at, depth: 0, attempts: 0, is_within_bars: false, is_compared: false }
    }

    fn peek(&self) -> Option<&'t Kind> {
        self.tokens.get(self.at).map(|token| &token.kind)
    }

    fn eat(&mut self, sign: char) -> Option<()> {
        (self.peek() == Some(&Kind::Sign(sign))).then(|| self.at += 1)
    }

    fn attempt<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.at;
        self.depth += 1;
        self.attempts += 1;
        let found = if self.depth > MOST_DEPTH || self.attempts > MOST_ATTEMPTS { None } else { rule(self) };
        self.depth -= 1;
        if found.is_none() {
            self.at = start;
        }
        found
    }

    fn comparison(&mut self) -> Option<Operator> {
        let found = COMPARISONS.iter().find_map(|&(sign, operator)| self.eat(sign).map(|()| operator));
        self.is_compared |= found.is_some();
        found
    }

    pub fn relation(&mut self) -> Option<Relation> {
        self.attempt(Self::chain).or_else(|| self.attempt(Self::congruence))
    }

    /// `n ≡ 1 mod 4` is `(n - 1) % 4 = 0`.
    fn congruence(&mut self) -> Option<Relation> {
        let whole = self.sum()?;
        self.eat('≡')?;
        let Term::Operation(Operator::Remainder, both) = self.product()? else { return None };
        let [Term::Number(remainder, 0), divisor] = *both else { return None };
        let sides = vec![vec![Term::operation(whole.plus(-remainder), Operator::Remainder, divisor)], vec![0.into()]];
        Some(Relation { sides, signs: vec![Operator::Equal] })
    }

    fn chain(&mut self) -> Option<Relation> {
        let mut first = vec![self.term()?];
        if first[0].is_a_reference() {
            first.extend(self.further_references());
        }
        let mut relation = Relation { sides: vec![first], signs: Vec::new() };
        while let Some((sign, term)) = self.attempt(|parser| Some((parser.sign_after(&relation)?, parser.side()?))) {
            let mut side = vec![term];
            side.extend(self.attempt(|parser| parser.rest_of_a_side(&relation, sign, &side[0])).unwrap_or_default());
            relation.signs.push(sign);
            relation.sides.push(side);
        }
        (!relation.signs.is_empty()).then_some(relation)
    }

    /// A sign beside dots is often left out, as in `a_1 < a_2 < … a_n`.
    fn sign_after(&mut self, so_far: &Relation) -> Option<Operator> {
        let follows_dots = so_far.sides.last()?[..] == [Term::Dots] && matches!(self.peek(), Some(Kind::Name(_)));
        let is_left_out = follows_dots || self.peek() == Some(&Kind::Sign('…'));
        self.comparison().or(so_far.signs.last().copied().filter(|_| is_left_out))
    }

    fn side(&mut self) -> Option<Term> {
        match self.peek()? {
            Kind::Quote(text) => {
                self.at += 1;
                Some(Term::Text(text.clone()))
            }
            _ => self.term(),
        }
    }

    fn further_references(&mut self) -> Vec<Term> {
        let next = |parser: &mut Self| parser.eat(',').and_then(|()| parser.term()).filter(Term::is_a_reference);
        std::iter::from_fn(|| self.attempt(next)).collect()
    }

    /// A comma goes on with the side in `1 ≤ u, v ≤ n`, and starts another chain in `1 ≤ u ≤ n, u ≠ v`.
    fn rest_of_a_side(&mut self, so_far: &Relation, sign: Operator, first: &Term) -> Option<Vec<Term>> {
        let leaves_the_formula = self.tokens[self.at - 1].is_math && !self.tokens.get(self.at)?.is_math;
        let more = self.further_references();
        let is_repeated = more.iter().any(|term| term == first || so_far.terms().any(|earlier| earlier == term));
        let rises = |sign: Operator| matches!(sign, Operator::Less | Operator::AtMost);
        let end = self.at;
        let fits = match self.comparison() {
            Some(next) => {
                // No chain comes back to one of its terms, so `1 ≤ b_i ≤ n, b_{i-1} < b_i` are two.
                let comes_back =
                    self.term().is_some_and(|it| it.is_a_reference() && so_far.terms().any(|earlier| *earlier == it));
                rises(sign) && rises(next) && !comes_back && (!leaves_the_formula || so_far.signs.is_empty())
            }
            None => !leaves_the_formula && !matches!(self.peek(), Some(Kind::Word(_) | Kind::Sign(','))),
        };
        self.at = end;
        (fits && first.is_a_reference() && !is_repeated).then_some(more)
    }

    pub fn term(&mut self) -> Option<Term> {
        self.attempt(Self::list).or_else(|| self.attempt(Self::span)).or_else(|| self.attempt(Self::sum))
    }

    fn list(&mut self) -> Option<Term> {
        let mut members = vec![self.name().filter(|name| !name.indexes.is_empty()).map(Term::Name)?];
        let member = |parser: &mut Self| {
            parser.eat(',');
            parser
                .eat('…')
                .map(|()| Term::Dots)
                .or_else(|| parser.name().filter(|it| !it.indexes.is_empty()).map(Term::Name))
        };
        let mut whole = None;
        while let Some(next) = self.attempt(member) {
            let dots = members.iter().position(|member| *member == Term::Dots);
            let base = |term: &Term| term.name().map(|name| name.base.clone());
            let is_past_the_end = whole.is_some()
                && members.last().is_some_and(|last| base(last) == base(&next))
                && next
                    .name()
                    .is_some_and(|it| it.indexes.last().is_some_and(|it| it.name().is_some_and(|it| it.base == "i")));
            if is_past_the_end
                || dots.is_some_and(|dots| !members[..dots].iter().any(|earlier| base(earlier) == base(&next)))
            {
                break;
            }
            members.push(next);
            whole = dots.map(|_| self.at).or(whole);
        }
        self.at = whole?;
        Some(Term::List(members))
    }

    fn span(&mut self) -> Option<Term> {
        let Kind::Number(first, 0) = *self.peek()? else { return None };
        self.at += 1;
        for next in first + 1..first + 3 {
            let is_next =
                |parser: &mut Self| parser.eat(',').and_then(|()| parser.primary()).filter(|it| *it == next.into());
            self.attempt(is_next);
        }
        self.eat(',');
        self.eat('…')?;
        self.eat(',');
        self.at += usize::from(matches!(self.peek(), Some(Kind::Word(word)) if word == "or" || word == "and"));
        Some(Term::Span(Box::new([first.into(), self.sum()?])))
    }

    fn sum(&mut self) -> Option<Term> {
        let mut sum = self.product()?;
        let mut has_dots = false;
        let next = |parser: &mut Self| {
            let operator =
                parser.eat('+').map(|()| Operator::Plus).or_else(|| parser.eat('-').map(|()| Operator::Minus))?;
            Some((operator, parser.product()?))
        };
        while let Some((operator, operand)) = self.attempt(next) {
            sum = match (&operand, &operand.names()[..]) {
                (_, &[last]) if std::mem::take(&mut has_dots) && sum.names().iter().all(|it| it.base == last.base) => {
                    let list = Term::List(vec![Term::Name(last.clone())]);
                    let each = if operand.name().is_some() {
                        list
                    } else {
                        operand.map(&mut |it| Some(if it.name().is_some() { list.clone() } else { it.clone() }))?
                    };
                    Term::Call(Function::Sum, vec![each])
                }
                (Term::Dots, _) if operator == Operator::Plus => {
                    has_dots = true;
                    Term::operation(sum, operator, operand)
                }
                _ => Term::operation(sum, operator, operand),
            };
        }
        Some(sum)
    }

    fn product(&mut self) -> Option<Term> {
        let mut product = self.power()?;
        let next = |parser: &mut Self| {
            let signs = [('*', Operator::Times), ('/', Operator::Divided), ('%', Operator::Remainder)];
            let token = parser.tokens.get(parser.at)?;
            let last = &parser.tokens[parser.at - 1];
            let is_a_multiple = token.is_math
                && last.is_math
                && matches!(token.kind, Kind::Name(_))
                && (matches!(last.kind, Kind::Number(..)) || parser.is_compared && matches!(last.kind, Kind::Name(_)))
                && !token.starts_a_formula;
            let is_implied = is_a_multiple
                && parser
                    .tokens
                    .get(parser.at.wrapping_sub(2))
                    .is_none_or(|it| !matches!(it.kind, Kind::Sign('_' | '^')))
                || parser.is_compared
                    && token.is_math
                    && !token.starts_a_formula
                    && token.kind == Kind::Sign('(')
                    && matches!(last.kind, Kind::Name(_))
                || !token.is_spaced && matches!(token.kind, Kind::Name(_) | Kind::Sign('('));
            let written = signs.iter().find_map(|&(sign, operator)| parser.eat(sign).map(|()| operator));
            Some((written.or(is_implied.then_some(Operator::Times))?, parser.power()?))
        };
        while let Some((operator, factor)) = self.attempt(next) {
            product = match (&product, factor.parts()) {
                // A bound such as 1.5 * 10^5 is whole.
                (&Term::Number(digits, places @ 1..), [ten @ Term::Number(10, 0), Term::Number(power, 0)])
                    if operator == Operator::Times && *power > places.into() && matches!(factor, Term::Power(_)) =>
                {
                    Term::operation(
                        digits.into(),
                        operator,
                        Term::Power(Box::new([ten.clone(), (power - i128::from(places)).into()])),
                    )
                }
                _ => Term::operation(product, operator, factor),
            };
        }
        Some(product)
    }

    fn power(&mut self) -> Option<Term> {
        if self.eat('-').is_some() {
            return self.attempt(Self::power).map(|inner| Term::Negative(Box::new(inner)));
        }
        let base = self.primary()?;
        Some(match self.attempt(|parser| parser.eat('^').and_then(|()| parser.power())) {
            Some(exponent) => Term::Power(Box::new([base, exponent])),
            None => base,
        })
    }

    pub fn name(&mut self) -> Option<Name> {
        let Kind::Name(base) = self.peek()? else { return None };
        self.at += 1;
        let subscript = |parser: &mut Self| {
            parser.eat('_')?;
            let single = |parser: &mut Self| {
                parser.at += 1;
                match &parser.tokens.get(parser.at - 1)?.kind {
                    Kind::Name(name) => Some(vec![Term::Name(Name::plain(name))]),
                    Kind::Number(value, 0) => Some(vec![(*value).into()]),
                    _ => None,
                }
            };
            let side_by_side = |parser: &mut Self| {
                let both = parser.eat('{').and_then(|()| Some([single(parser)?, single(parser)?].concat()));
                both.filter(|both| both[0].name().is_some() && parser.eat('}').is_some())
            };
            let indexes =
                parser.attempt(side_by_side).or_else(|| parser.between('{', '}')).or_else(|| parser.between('(', ')'));
            indexes.or_else(|| single(parser)).map(with_letters_apart)
        };
        let in_brackets = |parser: &mut Self| {
            parser.tokens.get(parser.at).filter(|token| !token.is_spaced)?;
            parser.between('[', ']')
        };
        let flattened = |parser: &mut Self| {
            let Token { kind: Kind::Number(index, 0), is_spaced: false, .. } = parser.tokens.get(parser.at)? else {
                return None;
            };
            parser.at += 1;
            Some(vec![(*index).into()])
        };
        let mut indexes = self.attempt(subscript).or_else(|| flattened(self)).unwrap_or_default();
        indexes.extend(std::iter::from_fn(|| self.attempt(in_brackets)).flatten());
        Some(Name { base: base.clone(), indexes })
    }

    fn between(&mut self, opening: char, closing: char) -> Option<Vec<Term>> {
        self.attempt(|parser| {
            parser.eat(opening)?;
            let mut terms = vec![parser.side()?];
            while parser.eat(',').is_some() {
                terms.push(parser.side()?);
            }
            parser.eat(closing).map(|()| terms)
        })
    }

    fn one_between(&mut self, opening: char, closing: char) -> Option<Term> {
        <[Term; 1]>::try_from(self.between(opening, closing)?).ok().map(|[only]| only)
    }

    fn primary(&mut self) -> Option<Term> {
        match self.peek()? {
            Kind::Name(_) => self.name().map(Term::Name),
            Kind::Sign('(') => {
                self.between('(', ')').map(|mut all| if all.len() == 1 { all.remove(0) } else { Term::Tuple(all) })
            }
            Kind::Sign('{') => {
                self.between('{', '}').map(|mut all| if all.len() == 1 { all.remove(0) } else { Term::Set(all) })
            }
            Kind::Sign('⦃') => self.between(SET_BRACES[0], SET_BRACES[1]).map(Term::Set),
            Kind::Sign('[') => Some(match <[Term; 2]>::try_from(self.between('[', ']')?) {
                Ok(ends) => Term::Span(Box::new(ends)),
                Err(mut all) if all.len() == 1 => all.remove(0),
                Err(all) => Term::Tuple(all),
            }),
            Kind::Sign('⌊') => self.one_between('⌊', '⌋').map(|inner| Term::Floor(Box::new(inner))),
            Kind::Sign('|') if !self.is_within_bars => {
                self.is_within_bars = true;
                let inner = self.one_between('|', '|');
                self.is_within_bars = false;
                Some(Term::Bars(Box::new(inner?)))
            }
            kind => {
                self.at += 1;
                self.after(kind)
            }
        }
    }

    /// Parses what is left of a primary after its first token.
    fn after(&mut self, first: &Kind) -> Option<Term> {
        match first {
            Kind::Number(value, places) => Some(Term::Number(*value, *places)),
            Kind::Sign('…') => Some(Term::Dots),
            Kind::Sign('±') => {
                self.attempt(Self::primary).map(|it| Term::Set(vec![Term::Negative(Box::new(it.clone())), it]))
            }
            Kind::Sign('∑') => {
                // A sum is taken to run over everything. One that starts later is no term.
                let has_an_index = self.eat('_').is_some();
                if has_an_index && self.eat('{').is_none() {
                    self.at += 1;
                } else if has_an_index {
                    let starts_late =
                        self.relation().is_some_and(|it| it.sides[1][0].constant().is_none_or(|first| first > 1));
                    self.name();
                    if starts_late {
                        return None;
                    }
                    self.eat('}')?;
                }
                if self.eat('^').is_some() {
                    self.primary().filter(|last| last.without_offset().0.name().is_some())?;
                }
                Some(Term::Call(Function::Sum, vec![self.attempt(Self::product)?]))
            }
            Kind::Word(word) if word == "frac" => {
                Some(Term::operation(self.attempt(Self::primary)?, Operator::Divided, self.attempt(Self::primary)?))
            }
            Kind::Word(word) if ["min", "max", "gcd"].contains(&word.as_str()) => {
                let arguments = self.between('(', ')').or_else(|| self.between(SET_BRACES[0], SET_BRACES[1]));
                let in_braces = || match self.one_between('{', '}')? {
                    Term::Tuple(all) => Some(all),
                    _ => None,
                };
                Some(Term::Call(word.parse().ok()?, arguments.or_else(in_braces)?))
            }
            _ => None,
        }
    }
}

/// `a_{ij}` has two indexes.
fn with_letters_apart(indexes: Vec<Term>) -> Vec<Term> {
    match &indexes[..] {
        [Term::Name(Name { base, .. })] if base.len() == 2 && (base.starts_with('i') || base == "ji") => {
            base.chars().map(|letter| Term::Name(Name::plain(&letter.to_string()))).collect()
        }
        _ => indexes,
    }
}
