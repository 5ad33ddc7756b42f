//! LaTeX's commands and environments.

use super::Lexer;
use crate::input::grammar::token::{self, Bracket, TokenKind, is_among};
use crate::input::latex;

impl<'a> Lexer<'a> {
    /// What follows a backslash.
    pub fn command(&mut self) {
        match self.take_while(|c| c.is_ascii_alphabetic()) {
            "" => self.escaped_character(),
            "quad" | "qquad" => self.spaced = true,
            name @ ("begin" | "end") => self.environment(name == "begin"),
            "phantom" => drop(self.enclosed('{', '}')),
            name if is_among(name, token::SIZES) => {}
            name if is_among(name, latex::STYLES) => {
                if self.eat("{") {
                    self.braces.push(false);
                }
            }
            name => self.keyword_or_name(name),
        }
        // `\frac12` has two arguments.
        if self.previous() == TokenKind::Fraction
            && self.rest.starts_with(|c: char| c.is_ascii_digit())
        {
            let digit;
            (digit, self.rest) = self.rest.split_at(1);
            self.push(TokenKind::Number, digit);
        }
    }

    fn escaped_character(&mut self) {
        // Where a quoted string has swallowed one backslash of two, the other still ends the row.
        if self.eat("\\") || (self.environments > 0 && self.eat(" ")) {
            if self.rest.starts_with('[')
                && self.rest.split_inclusive([']', '\\']).next().is_some_and(|gap| {
                    ["pt]", "em]", "ex]", "mm]"].iter().any(|unit| gap.ends_with(unit))
                })
            {
                self.enclosed('[', ']');
            }
            self.symbol(';');
        } else if let Some(rest) = self.rest.strip_prefix([',', ';', ':', ' ']) {
            (self.rest, self.spaced) = (rest, true);
        } else if let Some(rest) = self.rest.strip_prefix(['(', ')', '[', ']', '!']) {
            self.rest = rest;
        }
    }

    fn enclosed(&mut self, open: char, close: char) -> &'a str {
        let Some(rest) = self.rest.strip_prefix(open) else { return "" };
        let inside;
        (inside, self.rest) = rest.split_once(close).unwrap_or((rest, ""));
        inside
    }

    fn environment(&mut self, begins: bool) {
        let name = self.enclosed('{', '}');
        if !name.contains("matrix") && name != "array" {
            return;
        }
        if name == "array" && begins {
            self.enclosed('{', '}');
        }
        if begins {
            if name.ends_with('*') {
                self.enclosed('[', ']');
            }
            // Upright bars make it a determinant, which is only ever working.
            if name == "vmatrix" {
                self.push(TokenKind::Other, "");
            }
            self.environments += 1;
            self.push(TokenKind::Open(Bracket::Environment), "");
        } else {
            self.environments = self.environments.saturating_sub(1);
            self.push(TokenKind::Close(Bracket::Environment), "");
        }
    }
}
