//! The ways to write a digit, which differ above 9.

use std::fmt::{self, Write};

use crate::text::{ParseError, Span};

/// How the digits of a grid are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Notation {
    /// `1` to `9`, then `A` for 10.
    DigitsThenLetters,
    /// `0` to `F`, where `0` is no blank.
    Hexadecimal,
    /// `A` for 1.
    Letters,
    /// `1` to `25`, apart from each other.
    Numbers,
}

/// Whether it marks a blank in every notation.
pub(super) fn is_blank(symbol: char) -> bool {
    matches!(symbol, '.' | '_' | '*' | '?' | '-' | '·' | ' ')
}

/// The number in a cell such as `12`, or `5.0` as pandas writes it, or `5.000e+00` as numpy does.
pub(super) fn number(cell: &str) -> Option<u8> {
    if cell.len() > 4 && cell.contains("e+") {
        let value: f64 = cell.parse().ok()?;
        return Some(value as u8).filter(|&whole| f64::from(whole).total_cmp(&value).is_eq());
    }
    let digits = cell.strip_suffix(".0").unwrap_or(cell);
    let is_plain = digits.len() <= 2 && digits.bytes().all(|byte| byte.is_ascii_digit());
    digits.parse().ok().filter(|_| is_plain)
}

impl Notation {
    /// The notation of a whole puzzle's `cells`.
    #[inline]
    pub(super) fn of(cells: &[Span<'_>], side: usize) -> Self {
        let count = |is_wanted: fn(char) -> bool| {
            cells.iter().filter(|cell| cell.text().starts_with(is_wanted)).count()
        };
        if side <= 9 {
            return Self::DigitsThenLetters;
        }
        let has_letters = count(|it| it.is_ascii_alphabetic() && !matches!(it, 'x' | 'X')) > 0;
        if !has_letters && cells.iter().any(|cell| number(cell.text()) > Some(9)) {
            return Self::Numbers;
        } else if has_letters && count(|it| matches!(it, '1'..='9')) == 0 {
            return Self::Letters;
        }
        // A zero that is a digit stands at most once in a row, and leaves no use for a `G`.
        let zeros = count(|it| it == '0');
        let is_hexadecimal = side == 16 && count(|it| matches!(it, 'g' | 'G')) == 0;
        let has_other_blanks = cells.iter().any(|cell| cell.text().chars().all(is_blank));
        let is_zero_a_digit = zeros > 0 && (has_other_blanks || zeros == side) && zeros <= side;
        if is_hexadecimal && is_zero_a_digit { Self::Hexadecimal } else { Self::DigitsThenLetters }
    }

    /// The digit in `cell`, or `None` for a blank.
    #[inline]
    pub(super) fn read(self, cell: Span<'_>, side: usize) -> Result<Option<u8>, ParseError> {
        let text = cell.text();
        let symbol = text.chars().next().unwrap_or(' ').to_ascii_uppercase();
        let value = number(text).or(symbol.to_digit(36).map(|value| value as u8));
        let digit = match (self, value) {
            _ if is_blank(symbol) => return Ok(None),
            (Self::Hexadecimal, Some(value)) => value + 1,
            (_, Some(0)) => return Ok(None),
            (Self::Letters, Some(value)) => value.saturating_sub(9),
            (_, value) => value.unwrap_or(0),
        };
        if (1..=side).contains(&digit.into()) {
            Ok(Some(digit))
        } else if symbol == 'X' {
            Ok(None)
        } else {
            let [first, last] = [1, side as u8].map(|digit| self.symbol(Some(digit)));
            Err(cell.error(format!(
                "{cell} is not a digit from {first} to {last}, or `.`, `0`, `_` or `x` for a blank"
            )))
        }
    }

    pub(super) fn symbol(self, digit: Option<u8>) -> impl fmt::Display + use<> {
        fmt::from_fn(move |out| {
            let value = match (self, digit.map(u32::from)) {
                (_, None) => return out.write_char('.'),
                (Self::Numbers, Some(digit)) => return write!(out, "{digit}"),
                (Self::DigitsThenLetters, Some(digit)) => digit,
                (Self::Hexadecimal, Some(digit)) => digit.wrapping_sub(1),
                (Self::Letters, Some(digit)) => digit + 9,
            };
            out.write_char(char::from_digit(value, 36).unwrap_or('?').to_ascii_uppercase())
        })
    }
}
