//! Cuts a sentence into words, names, numbers, signs and quotations. TeX and plain text give the same tokens.

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// A word is in lower case. Each character of Japanese is one.
    Word(String),
    Name(String),
    /// The number is kept times ten to the power of its decimal places, which come second.
    Number(i128, u32),
    Sign(char),
    Quote(String),
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub is_math: bool,
    /// A blank, or the edge of a formula, comes before it.
    pub is_spaced: bool,
    pub starts_a_formula: bool,
}

/// The braces of a set are these, since TeX's own only group.
pub const SET_BRACES: [char; 2] = ['⦃', '⦄'];
const COMMANDS: [(char, &str); 19] = [
    ('≤', "le leq leqq leqslant"),
    ('≥', "ge geq geqq geqslant"),
    ('≠', "ne neq"),
    ('<', "lt"),
    ('>', "gt"),
    ('*', "cdot times ast"),
    ('…', "dots ldots cdots dotsc dotsb"),
    ('⋮', "vdots ddots"),
    ('∈', "in"),
    ('∑', "sum Sigma"),
    ('⌊', "lfloor"),
    ('⌋', "rfloor"),
    ('|', "lvert rvert vert"),
    ('%', "bmod mod pmod"),
    ('≡', "equiv"),
    ('±', "pm"),
    ('⇒', "Rightarrow implies rightarrow to Longrightarrow"),
    (SET_BRACES[0], "lbrace"),
    (SET_BRACES[1], "rbrace"),
];
/// The longer spellings come first.
const SPELLINGS: [(char, &str); 10] = [
    ('…', ". . .|....|...|..|⋯|・・・"),
    ('—', "---|--|―"),
    ('≤', "<=|<\\ =|≦|⩽"),
    ('≥', ">=|≧|⩾"),
    ('≠', "!=|\\not=|\\not =|/="),
    ('*', "⋅|·|×|∗"),
    ('-', "–"),
    (',', "、"),
    ('.', "。"),
    ('|', "∣"),
];
const STYLES: &str = "text textrm textit textbf emph mathrm mathit mathbf mathsf operatorname underline mbox rm it bf bm boldsymbol \
                      left right big Big bigl bigr displaystyle limits noindent em";
const SPACES: &str = "hspace vspace phantom color quad qquad enspace space";
const TYPEWRITERS: &str = "texttt mathtt t tt";
const WORDS_IN_FORMULAS: &str = "min max gcd for all if and or is are th";
/// Before any other word, "a" is an article.
const AFTER_A_NAME: &str =
    "and or is are of to will with consisting consists contains denotes has in from does must lines integers";
const BEFORE_A_BOUND: &str = "exceed exceeds exceeding most than";
const QUOTES: [(char, char); 7] =
    [('`', '`'), ('"', '"'), ('“', '”'), ('‘', '’'), ('«', '»'), ('「', '」'), ('\'', '\'')];
const NAMED_CHARACTERS: [(&str, &str); 3] = [("question mark", "`?`"), ("underscore", "`_`"), ("asterisk", "`*`")];
const MOST_DIGITS: usize = 30;

pub fn is_in(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

pub fn sign_of(command: &str) -> Option<char> {
    COMMANDS.iter().find(|(_, names)| is_in(names, command)).map(|&(sign, _)| sign)
}

/// Finds the brace that closes the one at the start of a text.
pub fn closing_brace(text: &str) -> Option<usize> {
    let mut depth = 0;
    let closes = |c: char| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        depth == 0
    };
    text.find(closes).filter(|&end| end > 0)
}

struct Lexer {
    rest: String,
    tokens: Vec<Token>,
    is_math: bool,
    is_spaced: bool,
    follows_a_dollar: bool,
    /// All of the text is a formula, whatever dollars it has.
    is_a_format: bool,
}

pub fn tokens(sentence: &str) -> Vec<Token> {
    lexed(sentence, false)
}

pub fn tokens_of_a_format(line: &str) -> Vec<Token> {
    lexed(line, true)
}

fn lexed(text: &str, is_a_format: bool) -> Vec<Token> {
    let plain = [
        ("\\_", "_"),
        ("{,}", ","),
        ("**", ""),
        (" (and only)", ""),
        ("^{th}", " th"),
        ("^\\text{th}", " th"),
        ("^{\\text{th}}", " th"),
    ];
    let rest =
        plain.iter().chain(&NAMED_CHARACTERS).fold(text.into(), |text: String, (from, to)| text.replace(from, to));
    let mut lexer =
        Lexer { rest, tokens: Vec::new(), is_math: is_a_format, is_spaced: true, follows_a_dollar: false, is_a_format };
    while let Some(first) = lexer.rest.chars().next() {
        match lexer.next(first) {
            Some(kind) => {
                let is_spaced = std::mem::take(&mut lexer.is_spaced);
                lexer.tokens.push(Token {
                    kind,
                    is_math: lexer.is_math,
                    is_spaced,
                    starts_a_formula: std::mem::take(&mut lexer.follows_a_dollar),
                });
            }
            None => lexer.is_spaced |= first != '\\',
        }
    }
    lexer.tokens
}

impl Lexer {
    fn take(&mut self, bytes: usize) -> String {
        self.rest.drain(..bytes).collect()
    }

    fn take_while(&mut self, holds: fn(&u8) -> bool) -> String {
        self.take(self.rest.bytes().take_while(holds).count())
    }

    fn follows(&self, signs: &str) -> bool {
        matches!(self.tokens.last(), Some(Token { kind: Kind::Sign(sign), .. }) if signs.contains(*sign))
    }

    fn next(&mut self, first: char) -> Option<Kind> {
        for (sign, spellings) in SPELLINGS {
            if let Some(spelling) = spellings.split('|').find(|spelling| self.rest.starts_with(spelling)) {
                self.take(spelling.len());
                return Some(Kind::Sign(sign));
            }
        }
        match first {
            '0'..='9' => return Some(self.number()),
            'a'..='z' | 'A'..='Z' => return Some(self.word()),
            _ => self.take(first.len_utf8()),
        };
        if first == '\'' && self.is_math && !self.is_spaced && !self.follows("(,{[=-…") {
            return None;
        }
        if let Some(quote) = self.quote(first) {
            return Some(quote);
        }
        let starts_a_word = self.rest.bytes().take(2).filter(u8::is_ascii_alphabetic).count() == 2;
        let ends_a_word = !self.is_spaced && matches!(self.tokens.last(), Some(Token { kind: Kind::Word(_), .. }));
        match first {
            '$' => {
                self.is_math = self.is_a_format || !self.is_math;
                self.follows_a_dollar = true;
                None
            }
            '\\' => self.command(),
            '-' | '*' if !self.is_math && (starts_a_word && (first == '*' || !self.is_spaced) || ends_a_word) => None,
            '~' | '\u{200b}' | '\u{2061}'..='\u{2064}' => None,
            _ if first.is_whitespace() => None,
            _ if first.is_alphabetic() => Some(Kind::Word(first.into())),
            _ => Some(Kind::Sign(first)),
        }
    }

    fn quote(&mut self, opening: char) -> Option<Kind> {
        let (_, closing) = QUOTES.iter().find(|(own, _)| *own == opening)?;
        let is_an_apostrophe = opening == '\'' && !self.is_spaced && !self.follows("(,{[-—…/");
        let end = self.rest.find(*closing).filter(|_| !is_an_apostrophe)?;
        let inner = self.take(end);
        self.take(closing.len_utf8());
        self.drop_a_plural();
        Some(quoted(&inner))
    }

    /// A quoted character takes an ending, as in "two `#`s".
    fn drop_a_plural(&mut self) {
        let ending = ["s", "'s"]
            .into_iter()
            .find(|it| self.rest.strip_prefix(it).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric)));
        self.take(ending.map_or(0, str::len));
    }

    fn command(&mut self) -> Option<Kind> {
        let name = self.take_while(u8::is_ascii_alphabetic);
        if name.is_empty() {
            self.is_spaced = true;
            return match self.take(self.rest.chars().next()?.len_utf8()).as_str() {
                "{" => Some(Kind::Sign(SET_BRACES[0])),
                "}" => Some(Kind::Sign(SET_BRACES[1])),
                "%" if matches!(self.tokens.last(), Some(Token { kind: Kind::Name(_), is_math: true, .. })) => {
                    Some(Kind::Sign('%'))
                }
                "%" => Some(Kind::Word("percent".into())),
                _ => None,
            };
        }
        if is_in(TYPEWRITERS, &name) {
            return self.argument().map(|inner| quoted(&inner));
        }
        if is_in(SPACES, &name) {
            self.is_spaced = true;
            self.argument();
            return None;
        }
        if is_in(STYLES, &name) {
            let inner = self.argument()?;
            if name.starts_with("text") && inner.len() == 1 && "?*+#".contains(&inner) {
                return Some(Kind::Quote(inner));
            }
            let is_prose = self.is_math && inner.trim().contains(' ') && name.starts_with("text");
            self.rest.insert_str(0, &if is_prose { format!("${inner}$") } else { inner });
            return None;
        }
        Some(sign_of(&name).map_or(Kind::Word(name.trim_start_matches('d').into()), Kind::Sign))
    }

    fn argument(&mut self) -> Option<String> {
        let end = closing_brace(&self.rest)?;
        Some(self.take(end + 1)[1..end].into())
    }

    fn number(&mut self) -> Kind {
        let follows_a_limit =
            matches!(self.tokens.last(), Some(Token { kind: Kind::Word(word), .. }) if is_in(BEFORE_A_BOUND, word));
        let is_a_bound = self.follows("≤≥<>") || follows_a_limit;
        let is_a_script = self.follows("_^") || self.follows("{") && self.rest.contains('}');
        let mut digits = self.take_while(u8::is_ascii_digit);
        let mut is_grouped = is_bound_or_zeros(is_a_bound, &self.rest);
        while let Some(after) = after_a_group(&self.rest).filter(|_| !is_a_script) {
            is_grouped |= after_a_group(after).is_some();
            if !is_grouped {
                break;
            }
            let group = self.take(self.rest.len() - after.len());
            digits.push_str(&group[group.len() - 3..]);
        }
        let mut places = 0;
        match self.rest.as_bytes() {
            [b'.', b'0'..=b'9', ..] => {
                self.take(1);
                let fraction = self.take_while(u8::is_ascii_digit);
                places = fraction.len() as u32;
                digits.push_str(&fraction);
            }
            [b'e', b'0'..=b'9', ..] | [b'e', b'-', b'0'..=b'9', ..] => self.rest.replace_range(..1, "*10^"),
            _ => {}
        }
        match digits.parse() {
            Ok(value) if digits.len() <= MOST_DIGITS => Kind::Number(value, places),
            _ => Kind::Word(digits),
        }
    }

    fn word(&mut self) -> Kind {
        let is_a_script = self.follows("_^");
        let word = if is_a_script && self.is_math { self.take(1) } else { self.take_while(u8::is_ascii_alphabetic) };
        let after = self.rest.trim_start_matches(' ');
        let next_word = &after[..after.bytes().take_while(u8::is_ascii_alphabetic).count()];
        let is_compared =
            self.follows("≤≥≠<>") || after.starts_with(['≤', '≥', '≠', '<', '>']) || after.starts_with("\\le");
        let is_a_name = match word.as_str() {
            _ if is_in(WORDS_IN_FORMULAS, &word) => false,
            _ if self.is_math || is_a_script || is_compared || self.rest.starts_with('_') => true,
            "a" | "A" | "I" => {
                next_word.len() == 1
                    || is_in(AFTER_A_NAME, next_word)
                    || next_word.is_empty()
                        && !after.starts_with(['$', '`', '"', '\\', '*'])
                        && !after.starts_with(|c: char| c.is_ascii_digit())
            }
            _ => word.len() == 1 && (self.is_spaced || !self.follows("'’")),
        };
        if is_a_name { Kind::Name(word) } else { Kind::Word(word.to_lowercase()) }
    }
}

/// Elsewhere `1,100` may be two numbers.
fn is_bound_or_zeros(is_a_bound: bool, rest: &str) -> bool {
    is_a_bound || rest.starts_with("\\,") || rest.trim_start_matches([',', ' ', '\\', '~', ';', '$']).starts_with('0')
}

/// Gives what follows a separator and three digits.
fn after_a_group(text: &str) -> Option<&str> {
    let group = ["\\,", "\\ ", "\\;", "\\:", ",\\!", ",", " \\ ", "$ $", " ", "~"]
        .iter()
        .find_map(|separator| text.strip_prefix(separator))?;
    let group = if text.starts_with('\\') { group.trim_start_matches(' ') } else { group };
    (group.bytes().take_while(u8::is_ascii_digit).count() == 3).then(|| &group[3..])
}

/// A quotation may be quoted twice over, and hold formulas.
fn quoted(inner: &str) -> Kind {
    let mut text = inner.replace("\\texttt", "").replace("\\t{", "{");
    if text.chars().count() > 1 {
        text.retain(|c| !"`$".contains(c));
    }
    for (opening, closing) in QUOTES.into_iter().chain([('{', '}')]) {
        if let Some(bare) =
            text.strip_prefix(opening).and_then(|it| it.strip_suffix(closing)).filter(|it| !it.is_empty())
        {
            text = bare.into();
        }
    }
    Kind::Quote(if text.len() == 2 { text.trim_start_matches('\\').into() } else { text.trim().into() })
}
