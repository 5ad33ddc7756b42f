//! The arithmetic of one value.

use super::fault::Fault;
use super::gather::{Member, gather};
use super::parser::{EFFORT_PER_NUMBER, Parsed, Parser, Spaces};
use super::term::Term;
use super::token::{Bracket, Sign, Token, TokenKind};
use super::value::{Operand, ValueRow};

impl Parser<'_> {
    /// Does arithmetic, and pays for each number that it touches.
    pub fn apply(
        &mut self,
        a: Operand,
        operation: impl FnOnce(Operand) -> Result<Operand, Fault>,
    ) -> Parsed<Operand> {
        let result = operation(a).map_err(|fault| self.blame(fault))?;
        self.spend(EFFORT_PER_NUMBER * result.size())?;
        Ok(result)
    }

    fn sign(&mut self) -> Option<Sign> {
        let TokenKind::Sign(sign) = self.peek() else { return None };
        self.at += 1;
        Some(sign)
    }

    fn percent(&mut self, value: Operand) -> Parsed<Operand> {
        if !self.eat(TokenKind::Percent) {
            return Ok(value);
        }
        self.apply(value, |value| value.map(|term| Ok(term.percent())))
    }

    pub fn sum(&mut self) -> Parsed<Operand> {
        let mut total = self.product()?;
        loop {
            total = self.percent(total)?;
            let starts_row = self.previous() == TokenKind::Close(Bracket::Square)
                && matches!(total, Operand::Rows(_))
                && !self.token(self.at + 1).spaced;
            if starts_row || self.starts_cell(self.at)? {
                return Ok(total);
            }
            let Some(sign) = self.sign() else { return Ok(total) };
            let mut term = self.product()?;
            if matches!(&total, Operand::Number(first) if first.is_percent()) {
                term = self.percent(term)?;
            }
            total = self.apply(total, |total| total.plus(term.signed(sign)?))?;
        }
    }

    fn product(&mut self) -> Parsed<Operand> {
        let mut total = self.signed()?;
        let mut is_quotient = false;
        loop {
            let operator = self.peek();
            if operator == TokenKind::Times && self.variable_at(self.at + 1).is_some() {
                self.at += 1;
                return Ok(total);
            } else if matches!(operator, TokenKind::Times | TokenKind::Divide) {
                self.at += 1;
            } else if self.is_mixed_number() {
                let part = self.product()?;
                let sign = if total.terms().iter().any(|whole| whole.value < 0.0) {
                    Sign::Minus
                } else {
                    Sign::Plus
                };
                return self.apply(total, |whole| whole.plus(part.signed(sign)?));
            } else if !self.is_side_by_side(&total)? {
                return Ok(total);
            }
            // A space before a bracket closes the fraction, as in `1/2 (3 + √5)`.
            let is_set_apart = matches!(operator, TokenKind::Open(_)) && self.token(self.at).spaced;
            let is_unmarked =
                !(is_set_apart || matches!(operator, TokenKind::Times | TokenKind::Divide));
            let next = self.signed()?;
            if is_quotient
                && is_unmarked
                && matches!(next, Operand::Number(_) | Operand::Either(..))
            {
                return Err(self.blame(Fault::AboveOrBelow));
            }
            is_quotient = operator == TokenKind::Divide;
            let operation = if is_quotient { Operand::over } else { Operand::times };
            total = self.apply(total, |total| operation(total, next))?;
        }
    }

    /// Whether the next thing multiplies `before` with no sign between them.
    fn is_side_by_side(&mut self, before: &Operand) -> Parsed<bool> {
        let ends_row =
            self.previous() == TokenKind::Close(Bracket::Square) && self.variable.is_none();
        let can_multiply =
            matches!(
                self.peek(),
                TokenKind::Root | TokenKind::Fraction | TokenKind::Binomial | TokenKind::Open(_)
            ) || matches!(self.peek(), TokenKind::Cosine | TokenKind::Sine | TokenKind::Pi)
                || self.is_variable(self.at);
        Ok(can_multiply
            && !ends_row
            && !self.is_remark_ahead()
            && !matches!(before, Operand::Rows(_) | Operand::Blank)
            && !self.starts_cell(self.at)?)
    }

    /// Whether a proper fraction follows a whole number, as in `6 2/3` and `6\frac{2}{3}`.
    fn is_mixed_number(&self) -> bool {
        let whole = |at: usize| {
            Some(self.token(at))
                .filter(|token| token.kind == TokenKind::Number)?
                .text
                .parse::<u32>()
                .ok()
        };
        let (top, bottom) = match self.peek() {
            TokenKind::Number
                if self.spaces == Spaces::Nothing
                    && self.token(self.at + 1).kind == TokenKind::Divide =>
            {
                (self.at, self.at + 2)
            }
            TokenKind::Fraction if !self.token(self.at).spaced => (self.at + 2, self.at + 5),
            _ => return false,
        };
        let stands_alone = self.tokens[self.cell_start..self.at - 1]
            .iter()
            .all(|token| matches!(token.kind, TokenKind::Sign(_)));
        stands_alone
            && whole(self.at - 1).is_some()
            && whole(top).zip(whole(bottom)).is_some_and(|(top, bottom)| top < bottom)
            && !self.token(bottom + 1).kind.is_operator()
            && matches!(self.token(top + 1).kind, TokenKind::Divide | TokenKind::Close(_))
    }

    fn signed(&mut self) -> Parsed<Operand> {
        let Some(sign) = self.sign() else { return self.raised() };
        let size = match self.peek() {
            TokenKind::Sign(_) => {
                let size = self.deeper(Self::signed)?;
                self.apply(size, |size| size.map(|term| Ok(term.bracketed())))?
            }
            _ => self.raised()?,
        };
        self.apply(size, |size| size.signed(sign))
    }

    fn raised(&mut self) -> Parsed<Operand> {
        // The unwritten weight in `2i + j`.
        let starts_term = self.tokens[self.cell_start..self.at]
            .iter()
            .all(|it| matches!(it.kind, TokenKind::Sign(_)));
        let is_in_list =
            self.tokens[..self.cell_start].last().is_some_and(|it| it.kind.separates());
        if starts_term && !is_in_list && self.variable_ahead().is_some() {
            return Ok(Operand::Number(Term::implied(1)));
        }
        let base = self.atom()?;
        if self.eat(TokenKind::Transpose) {
            return self.apply(base, Operand::transposed);
        }
        // An index on the unknown is a power that has lost its height.
        if self.peek() == TokenKind::Index {
            let power = self.number()?;
            return self.apply(base, |base| base.raised(power));
        }
        if !self.eat(TokenKind::Power) {
            return Ok(base);
        }
        let exponent = self.deeper(Self::signed)?;
        self.apply(base, |base| base.raised(exponent))
    }

    fn number(&mut self) -> Parsed<Operand> {
        self.at += 1;
        let digits = &self.token(self.at - 1).text;
        // `e^2-7e+6`.
        if self.variable.is_some_and(|letter| digits.contains(letter)) {
            return Err(self.blame(Fault::LetterOrExponent));
        }
        Term::literal(digits).map(Operand::Number).map_err(|fault| self.blame(fault))
    }

    fn atom(&mut self) -> Parsed<Operand> {
        if self.eat(TokenKind::Blank) {
            return Ok(Operand::Blank);
        }
        if self.eat(TokenKind::Root) {
            let square = self.with(Spaces::Nothing, Self::argument)?;
            return self.apply(square, Operand::root);
        }
        if self.eat(TokenKind::Pi) {
            return Ok(Operand::Number(Term::pi()));
        }
        if matches!(self.peek(), TokenKind::Cosine | TokenKind::Sine) {
            return self.deeper(Self::trigonometric);
        }
        if self.eat(TokenKind::Fraction) {
            let (top, bottom) = (
                self.with(Spaces::Nothing, Self::argument)?,
                self.with(Spaces::Nothing, Self::argument)?,
            );
            return self.apply(top, |top| top.over(bottom));
        }
        if self.eat(TokenKind::Binomial) {
            let mut rows = Vec::new();
            for _ in 0..2 {
                let start = self.token(self.at).start;
                let Operand::Number(term) = self.with(Spaces::Nothing, Self::argument)? else {
                    return Err(self.blame(Fault::Unreadable));
                };
                rows.push(ValueRow { start, cells: vec![Some(term)] });
            }
            return Ok(Operand::Rows(rows));
        }
        match self.peek() {
            TokenKind::Number => self.number(),
            TokenKind::Open(bracket) => {
                let (first, entries) = (self.at + 1, self.enclosed()?);
                let is_tight = |token: &Token| !token.spaced && !token.kind.separates();
                let hugs = is_tight(self.token(first))
                    && is_tight(self.token(self.at - 1))
                    && !self.token(self.at - 2).kind.separates();
                self.contents(entries, bracket == Bracket::Round && hugs)
            }
            TokenKind::Word if self.is_variable(self.at) => {
                self.at += 1;
                Ok(Operand::variable())
            }
            TokenKind::Word => self.call(),
            _ => Err(self.unexpected()),
        }
    }

    /// `cos 40.75°`, `sin(40.75°)` or `cos(π/4)`.
    fn trigonometric(&mut self) -> Parsed<Operand> {
        let is_cosine = self.peek() == TokenKind::Cosine;
        self.at += 1;
        let is_enclosed = self.eat(TokenKind::Open(Bracket::Round));
        let angle =
            self.with(Spaces::Nothing, if is_enclosed { Self::sum } else { Self::argument })?;
        let mut is_in_degrees = self.eat(TokenKind::Degrees);
        let is_cut_short = !is_enclosed && !is_in_degrees && self.peek() == TokenKind::Divide;
        if is_cut_short || (is_enclosed && !self.eat(TokenKind::Close(Bracket::Round))) {
            return Err(self.blame(Fault::Unreadable));
        }
        is_in_degrees |= self.eat(TokenKind::Degrees);
        self.apply(angle, |angle| angle.map(|it| it.trigonometric(is_cosine, is_in_degrees)))
    }

    /// What a root or a `\frac` applies to.
    fn argument(&mut self) -> Parsed<Operand> {
        if matches!(self.peek(), TokenKind::Open(_)) {
            return self.atom();
        }
        let sign = if self.eat(TokenKind::Sign(Sign::Minus)) { Sign::Minus } else { Sign::Plus };
        let size = self.deeper(Self::atom)?;
        self.apply(size, |size| size.signed(sign))
    }

    pub fn enclosed(&mut self) -> Parsed<Vec<Member>> {
        let (opening, cell_start) = (self.token(self.at), self.cell_start);
        let TokenKind::Open(bracket) = opening.kind else { return Err(self.unexpected()) };
        let spaces = self.spaces_within(bracket)?;
        let square = usize::from(bracket == Bracket::Square);
        self.at += 1;
        self.squares += square;
        let entries = self.deeper(|parser| parser.with(spaces, Self::sequence))?;
        self.squares -= square;
        self.cell_start = cell_start;
        if !self.eat(TokenKind::Close(bracket)) {
            return Err(Fault::NeverClosed.within(opening.start..opening.end));
        }
        Ok(entries)
    }

    /// LaTeX ignores spaces. In square brackets that have no commas, nothing else separates cells.
    fn spaces_within(&mut self, bracket: Bracket) -> Parsed<Spaces> {
        if bracket == Bracket::Environment
            || (bracket == Bracket::Brace && self.previous() == TokenKind::Power)
        {
            return Ok(Spaces::Nothing);
        }
        if bracket != Bracket::Square || self.spaces != Spaces::Nothing || self.variable.is_some() {
            return Ok(self.spaces);
        }
        let ends = |token: &Token| {
            matches!(
                token.kind,
                TokenKind::Comma | TokenKind::Close(Bracket::Square) | TokenKind::End
            )
        };
        let length = self.tokens[self.at..].iter().position(ends).unwrap_or(0);
        self.spend(length)?;
        Ok(if self.token(self.at + length).kind == TokenKind::Comma {
            Spaces::Nothing
        } else {
            Spaces::Separate
        })
    }

    /// `groups` says whether the brackets are those of arithmetic, if they hold one number.
    pub fn contents(&mut self, mut entries: Vec<Member>, groups: bool) -> Parsed<Operand> {
        match entries.pop_if(|entry| !matches!(entry.value, Operand::Rows(_))) {
            Some(only) if entries.is_empty() => Ok(match only.value {
                Operand::Number(term) if groups => Operand::Number(term.bracketed()),
                value => value,
            }),
            last => {
                entries.extend(last);
                self.rows(entries).map(Operand::Rows)
            }
        }
    }

    pub fn rows(&mut self, entries: Vec<Member>) -> Parsed<Vec<ValueRow>> {
        self.is_pieced_together |= entries.iter().filter(|entry| entry.name.is_some()).count() > 1;
        let span = entries.first().map_or(0, |first| first.start)..self.span_from(0).end;
        gather(entries, self.expected).map_err(|fault| fault.within(span))
    }
}
