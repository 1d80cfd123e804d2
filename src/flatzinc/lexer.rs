//! The tokens of FlatZinc.

use crate::text::{ParseError, Source};

/// Stands for `infinity`, which MiniZinc writes as the end of an open range.
pub(super) const INFINITY: i64 = i64::MAX;

/// What is wrong, and the byte of the text at which it was noticed.
pub(super) struct Mistake {
    pub(super) at: usize,
    pub(super) cause: String,
}

impl Mistake {
    #[cold]
    pub(super) fn new(at: usize, cause: impl Into<String>) -> Self {
        Self { at, cause: cause.into() }
    }

    /// The same, with its line and column in `source`.
    pub(super) fn placed(self, source: &Source) -> ParseError {
        let before = &source.text()[..self.at];
        let column = before.chars().rev().take_while(|&symbol| symbol != '\n').count();
        source.error(self.cause).at(before.matches('\n').count() + 1, column + 1)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// A name or a keyword.
    Word(&'a str),
    Integer(i64),
    Float,
    Text,
    /// Punctuation, including `::` and `..`.
    Symbol(&'a str),
    End,
}

/// Holds one token of look-ahead.
pub(super) struct Lexer<'a> {
    text: &'a str,
    pub(super) token: Token<'a>,
    /// Where that token starts and ends.
    pub(super) start: usize,
    end: usize,
}

impl<'a> Lexer<'a> {
    pub(super) fn new(text: &'a str) -> Result<Self, Mistake> {
        let mut lexer = Self { text, token: Token::End, start: 0, end: 0 };
        lexer.advance()?;
        Ok(lexer)
    }

    /// Passes the token if it is this keyword or symbol.
    pub(super) fn take(&mut self, wanted: &str) -> Result<bool, Mistake> {
        let is_next = matches!(self.token, Token::Word(it) | Token::Symbol(it) if it == wanted);
        if is_next {
            self.advance()?;
        }
        Ok(is_next)
    }

    pub(super) fn expect(&mut self, wanted: &str) -> Result<(), Mistake> {
        if self.take(wanted)? { Ok(()) } else { Err(self.expected(&format!("`{wanted}`"))) }
    }

    pub(super) fn word(&mut self) -> Result<&'a str, Mistake> {
        let Token::Word(word) = self.token else { return Err(self.expected("a name")) };
        self.advance()?;
        Ok(word)
    }

    pub(super) fn integer(&mut self) -> Result<i64, Mistake> {
        let Token::Integer(value) = self.token else { return Err(self.expected("an integer")) };
        self.advance()?;
        Ok(value)
    }

    pub(super) fn expected(&self, wanted: &str) -> Mistake {
        let found = match self.token {
            Token::End => "the end of the file".to_owned(),
            Token::Text => "a string".to_owned(),
            _ => format!("`{:.60}`", &self.text[self.start..self.end]),
        };
        Mistake::new(self.start, format!("expected {wanted}, and found {found}"))
    }

    pub(super) fn advance(&mut self) -> Result<(), Mistake> {
        self.skip_while(|byte| byte.is_ascii_whitespace());
        while self.rest().starts_with(b"%") {
            self.skip_while(|byte| byte != b'\n');
            self.skip_while(|byte| byte.is_ascii_whitespace());
        }
        self.start = self.end;
        self.token = match self.rest() {
            [] => Token::End,
            [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => match self.alphanumerics() {
                "infinity" => Token::Integer(INFINITY),
                word => Token::Word(word),
            },
            [b'0'..=b'9' | b'-' | b'+', ..] => self.number()?,
            [b'"', ..] => self.string()?,
            [b':', b':', ..] | [b'.', b'.', ..] => self.symbol(2),
            [b'(' | b')' | b'[' | b']' | b'{' | b'}' | b',' | b':' | b';' | b'=', ..] => {
                self.symbol(1)
            }
            _ => {
                let symbol = self.text[self.start..].chars().next().unwrap_or_default();
                let cause = format!("`{}` has no place in FlatZinc", symbol.escape_debug());
                return Err(Mistake::new(self.start, cause));
            }
        };
        Ok(())
    }

    fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.end..]
    }

    fn skip_while(&mut self, skips: impl Fn(u8) -> bool) {
        self.end += self.rest().iter().take_while(|&&byte| skips(byte)).count();
    }

    fn alphanumerics(&mut self) -> &'a str {
        let start = self.end;
        self.skip_while(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        &self.text[start..self.end]
    }

    fn symbol(&mut self, length: usize) -> Token<'a> {
        self.end += length;
        Token::Symbol(&self.text[self.start..self.end])
    }

    fn number(&mut self) -> Result<Token<'a>, Mistake> {
        let sign = if self.rest().starts_with(b"-") { -1 } else { 1 };
        self.end += usize::from(matches!(self.rest(), [b'-' | b'+', ..]));
        let digits = self.alphanumerics();
        let magnitude = match digits.split_at_checked(2) {
            _ if digits == "infinity" => Ok(INFINITY),
            Some(("0x", hexadecimal)) => i64::from_str_radix(hexadecimal, 16),
            Some(("0o", octal)) => i64::from_str_radix(octal, 8),
            _ if digits.contains(['e', 'E']) || matches!(self.rest(), [b'.', b'0'..=b'9', ..]) => {
                return Ok(self.rest_of_float());
            }
            _ => digits.parse(),
        };
        magnitude.map(|magnitude| Token::Integer(sign * magnitude)).map_err(|_| {
            let number = &self.text[self.start..self.end];
            Mistake::new(self.start, format!("`{number:.60}` is not a 64-bit integer"))
        })
    }

    /// Floats stand only in annotations that are ignored, so their value is not needed.
    fn rest_of_float(&mut self) -> Token<'a> {
        while let [b'.' | b'-' | b'+', b'0'..=b'9', ..] = self.rest() {
            self.end += 1;
            self.alphanumerics();
        }
        Token::Float
    }

    fn string(&mut self) -> Result<Token<'a>, Mistake> {
        self.end += 1;
        loop {
            self.skip_while(|byte| !matches!(byte, b'"' | b'\\' | b'\n'));
            match self.rest() {
                [b'"', ..] => break,
                [b'\\', _, ..] => self.end += 2,
                _ => return Err(Mistake::new(self.start, "this string is never closed")),
            }
        }
        self.end += 1;
        Ok(Token::Text)
    }
}
