//! Text to tokens. Plain text, Unicode, LaTeX and program output all come out alike.

mod commands;

use std::borrow::Cow;

use super::fault::{Fault, Located};
use super::numeral::{self, Commas};
use super::token::{self, Relation, Sign, Token, TokenKind, WRAPPERS, is_among};

/// Quotes, LaTeX's dollars, and the pieces of the tall brackets that SymPy draws.
const ORNAMENTS: &str = "$\"'`\u{200b}⎡⎤⎢⎥⎣⎦⎛⎞⎜⎟⎝⎠┌┐└┘│";
const SMALL_NUMBERS: [&str; 10] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];

/// The tokens, of which the last is [`Kind::End`]. A vector `may_be_sum` of variables.
pub fn tokens(text: &str, commas: Commas, may_be_sum: bool) -> Result<Vec<Token<'_>>, Located> {
    let mut lexer = Lexer {
        text,
        rest: text,
        commas,
        start: 0,
        spaced: false,
        tokens: Vec::new(),
        braces: Vec::new(),
        environments: 0,
        is_estimate: false,
        has_angles: text.contains('<'),
        numbers_its_xs: may_be_sum,
    };
    while let Some(first) = lexer.rest.chars().next() {
        lexer.start = lexer.offset();
        lexer.next(first).map_err(|fault| fault.within(lexer.start..lexer.offset()))?;
    }
    lexer.start = text.len();
    lexer.push(TokenKind::End, "");
    Ok(lexer.tokens)
}

struct Lexer<'a> {
    text: &'a str,
    rest: &'a str,
    commas: Commas,
    /// Of the token being read.
    start: usize,
    spaced: bool,
    tokens: Vec<Token<'a>>,
    /// For each open brace, whether it groups. Those of `\text{…}` do not.
    braces: Vec<bool>,
    environments: usize,
    /// Whether the cell being read began with ≈.
    is_estimate: bool,
    has_angles: bool,
    /// Whether `3x1` is three of x₁, and not three times one.
    numbers_its_xs: bool,
}

impl<'a> Lexer<'a> {
    fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    fn previous(&self) -> TokenKind {
        self.tokens.last().map_or(TokenKind::Semicolon, |token| token.kind)
    }

    fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let taken;
        (taken, self.rest) =
            self.rest.split_at(self.rest.find(|c| !wanted(c)).unwrap_or(self.rest.len()));
        taken
    }

    fn push(&mut self, kind: TokenKind, text: impl Into<Cow<'a, str>>) {
        let spaced = std::mem::take(&mut self.spaced);
        self.tokens.push(Token {
            kind,
            text: text.into(),
            start: self.start,
            end: self.offset(),
            spaced,
        });
    }

    fn next(&mut self, first: char) -> Result<(), Fault> {
        let after = &self.rest[first.len_utf8()..];
        if first.is_ascii_digit()
            || (first == '.' && after.starts_with(|c: char| c.is_ascii_digit()))
        {
            let number;
            (number, self.rest) = numeral::scan(self.rest, self.commas)?;
            self.push(TokenKind::Number, number);
            self.rest = numeral::after_imaginary_part(self.rest)?;
            // The dots of `0.9486…` say that it goes on.
            self.rest =
                self.rest.strip_prefix('…').or(self.rest.strip_prefix("...")).unwrap_or(self.rest);
        } else if first.is_whitespace() && (first != '\n' || self.environments > 0) {
            (self.rest, self.spaced) = (after, true);
        } else if self.eat_transpose_mark() {
            self.push(TokenKind::Transpose, "");
        } else if let Some(like) = self.eat_ligature() {
            self.symbol(like);
        } else if is_letter(first) {
            self.word();
        } else if token::raised_digit(first).is_some() || first == '⁻' {
            self.superscript();
        } else {
            self.rest = after;
            self.character(first);
        }
        Ok(())
    }

    fn character(&mut self, character: char) {
        if let Some((top, bottom)) = token::vulgar_fraction(character) {
            return self.vulgar_fraction(top, bottom);
        }
        match character {
            '\\' => self.command(),
            '_' if self.is_in_name() => self.subscript(),
            '_' => {
                self.take_while(|c| c == '_');
                self.push(TokenKind::Blank, "");
            }
            '{' => {
                self.braces.push(true);
                self.symbol('{');
            }
            '}' if self.braces.pop() == Some(false) => {}
            // A full stop ends the sentence.
            '.' if self.rest.trim_start().is_empty() && self.previous().ends_value() => {}
            // The empty half of a triangle, or the mark that aligns equations.
            '&' if !self.previous().ends_value()
                || self.rest.trim_start().starts_with(['=', '&'])
                || self.rest.starts_with("\\approx") => {}
            // `λ1 = 40 > λ2 = 10`.
            '>' | '≥' if !self.has_angles && self.previous().ends_value() => self.symbol(','),
            ';' if self.commas == Commas::Spreadsheet => self.symbol(','),
            _ if ORNAMENTS.contains(character) => {}
            _ => self.symbol(character),
        }
    }

    fn symbol(&mut self, character: char) {
        self.mark(TokenKind::of_character(character));
    }

    /// Adds punctuation, and settles what it means beside the token before it.
    fn mark(&mut self, kind: TokenKind) {
        let is_spaced_after = self.rest.starts_with(' ');
        let continues_above = match kind {
            TokenKind::Relation(Relation::About) => is_spaced_after && !self.is_estimate,
            other => matches!(other, TokenKind::Relation(_)),
        };
        while continues_above
            && self
                .tokens
                .pop_if(|last| {
                    last.kind == TokenKind::LineEnd
                        || (last.kind == TokenKind::Comma
                            && kind == TokenKind::Relation(Relation::Gives))
                })
                .is_some()
        {}
        let previous = self.previous();
        match kind {
            // A dash that ends a line may stand for a cell.
            TokenKind::LineEnd if previous == TokenKind::Sign(Sign::Minus) => self.push(kind, ""),
            TokenKind::LineEnd
                if previous.is_operator() || matches!(previous, TokenKind::Relation(_)) =>
            {
                self.spaced = true
            }
            TokenKind::Relation(Relation::About) if !previous.ends_value() => {
                self.is_estimate = true
            }
            // After `≈7.2`, another ≈ starts the next cell or restates this one.
            TokenKind::Relation(Relation::About) if self.is_estimate && is_spaced_after => {
                self.push(TokenKind::Or, "")
            }
            TokenKind::Relation(Relation::About) if self.is_estimate => self.spaced = true,
            _ => {
                self.is_estimate &= !matches!(
                    kind,
                    TokenKind::Comma | TokenKind::Semicolon | TokenKind::Relation(_)
                );
                self.push(kind, "");
            }
        }
    }

    fn eat_ligature(&mut self) -> Option<char> {
        // `<-1, 2>` is a vector, and `x <- 2` is R.
        let is_meant = |spelling: &str| {
            spelling != "<-" || matches!(self.previous(), TokenKind::Word | TokenKind::Index)
        };
        let &(spelling, like) = token::LIGATURES
            .iter()
            .find(|(spelling, _)| self.rest.starts_with(spelling) && is_meant(spelling))?;
        self.eat(spelling).then_some(like)
    }

    /// `'`, `.T`, `^T` or `^{\mathsf{T}}`, straight after a bracket.
    fn eat_transpose_mark(&mut self) -> bool {
        if !matches!(self.previous(), TokenKind::Close(_))
            || (self.spaced && !self.rest.starts_with('^'))
        {
            return false;
        }
        let mut rest = self.rest.strip_prefix(['^', '.']).unwrap_or(self.rest);
        let mut braces = 0;
        for opening in ["{", "\\mathsf", "\\mathrm", "\\text", "{", " "] {
            if let Some(inside) = rest.strip_prefix(opening).filter(|_| self.rest.starts_with('^'))
            {
                (rest, braces) = (inside, braces + usize::from(opening == "{"));
            }
        }
        let after = token::TRANSPOSE_MARKS
            .iter()
            .find_map(|mark| rest.strip_prefix(mark)?.strip_prefix(&"}}"[..braces]));
        after.filter(|after| !after.starts_with(is_letter)).map(|after| self.rest = after).is_some()
    }

    fn word(&mut self) {
        if self.eat("sqrt") {
            return self.mark(TokenKind::Root);
        }
        let mut word = self.take_while(is_letter);
        // The module of `np.array` says nothing, and nor do the stops of `d.p.` or `Comp.1`.
        while self.rest.starts_with('.') && !self.rest.starts_with("..") {
            self.eat(".");
            word = Some(self.take_while(is_letter)).filter(|last| !last.is_empty()).unwrap_or(word);
        }
        let is_spaced_after = self.rest.starts_with(' ');
        let is_between_numbers = matches!(self.previous(), TokenKind::Number | TokenKind::Close(_))
            && self.spaced == is_spaced_after
            && self.rest.trim_start_matches(' ').starts_with(|c: char| {
                c.is_ascii_digit() || c == '√' || (is_spaced_after && "([".contains(c))
            });
        if word.eq_ignore_ascii_case("x")
            && is_between_numbers
            && (is_spaced_after || !self.numbers_its_xs || self.rest.starts_with("10"))
        {
            return self.mark(TokenKind::Times);
        }
        match SMALL_NUMBERS.iter().position(|number| number.eq_ignore_ascii_case(word)) {
            Some(number) => self.push(TokenKind::Number, number.to_string()),
            None => self.keyword_or_name(word),
        }
    }

    fn keyword_or_name(&mut self, word: &'a str) {
        let next = self.rest.trim_start().split(|c| !is_letter(c)).next().unwrap_or_default();
        // As in "80% is explained by PC1".
        let is_verb = is_among(word, "is are")
            && next.chars().count() > 1
            && TokenKind::of_word(next) == TokenKind::Word
            && !is_among(next, WRAPPERS)
            && !SMALL_NUMBERS.contains(&next);
        match if is_verb { TokenKind::Word } else { TokenKind::of_word(&word.to_lowercase()) } {
            TokenKind::Word => {
                let is_lambda = is_among(word, "lambda lamda lam λ 𝜆 𝛌");
                self.push(TokenKind::Word, if is_lambda { "λ" } else { word });
                self.index();
            }
            // "8, 5, and 3".
            kind @ (TokenKind::Comma | TokenKind::Or) => {
                self.tokens.pop_if(|last| last.kind == TokenKind::Comma);
                self.mark(kind);
            }
            kind => self.mark(kind),
        }
    }

    fn is_in_name(&self) -> bool {
        !self.spaced && matches!(self.previous(), TokenKind::Word | TokenKind::Index)
    }

    fn subscript(&mut self) {
        if self.eat("{") {
            self.braces.push(false);
        }
        self.index();
    }

    fn index(&mut self) {
        let is_digit = |c| token::index_digit(c).is_some();
        let digits = |text: &str| text.chars().filter_map(token::index_digit).collect::<String>();
        let mut index = digits(self.take_while(is_digit));
        // The second half of `λ1,2 = …`.
        if let Some(second) =
            self.rest.strip_prefix([',', '/']).filter(|second| second.starts_with(is_digit))
        {
            let after = second.trim_start_matches(is_digit);
            if after.trim_start_matches(' ').starts_with(['=', '≈', '}']) {
                index = format!("{index},{}", digits(&second[..second.len() - after.len()]));
                self.rest = after;
            }
        }
        if !index.is_empty() {
            self.push(TokenKind::Index, index);
        }
    }

    fn superscript(&mut self) {
        let is_negative = self.eat("⁻");
        let digits = self.take_while(|c| token::raised_digit(c).is_some());
        self.push(TokenKind::Power, "");
        if is_negative {
            self.push(TokenKind::Sign(Sign::Minus), "");
        }
        self.push(
            TokenKind::Number,
            digits.chars().filter_map(token::raised_digit).collect::<String>(),
        );
    }

    /// `3½` comes out as `{3+1/2}`.
    fn vulgar_fraction(&mut self, top: &'static str, bottom: &'static str) {
        let whole = self.tokens.pop_if(|last| last.kind == TokenKind::Number && !self.spaced);
        self.spaced |= whole.as_ref().is_some_and(|whole| whole.spaced);
        self.symbol('{');
        if let Some(whole) = whole {
            self.push(TokenKind::Number, whole.text);
            self.symbol('+');
        }
        self.push(TokenKind::Number, top);
        self.symbol('/');
        self.push(TokenKind::Number, bottom);
        self.symbol('}');
    }
}

/// A letter, or an accent such as the bar of x̄.
fn is_letter(character: char) -> bool {
    let is_accent = matches!(character, '\u{300}'..='\u{36f}' | '\u{20d7}');
    (character.is_alphabetic() || is_accent)
        && TokenKind::of_character(character) != TokenKind::Transpose
}
