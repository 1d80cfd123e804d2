//! Costs as they are written, without rounding to binary.

use std::fmt;

/// With 20 digits before the point, this is as many after it as a `u128` holds.
const MAX_PLACES: u32 = 18;
const MAX_WHOLE_DIGITS: i64 = 20;
/// Rounding to [`MAX_PLACES`] must leave this many digits.
const MIN_PRECISION: i64 = 9;

/// The number `units / 10^places`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Decimal {
    units: u128,
    pub(super) places: u32,
}

/// Why some text is no cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Flaw {
    Malformed,
    Negative,
    NotFinite,
    Huge,
    Tiny,
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Malformed => f.write_str("is not a number"),
            Self::Negative => f.write_str("is negative"),
            Self::NotFinite => f.write_str("is not finite"),
            Self::Huge => write!(
                f,
                "is too large: it may have at most {MAX_WHOLE_DIGITS} digits before the point"
            ),
            Self::Tiny => write!(
                f,
                "is too small: {MAX_PLACES} decimal places are kept, so use a smaller unit"
            ),
        }
    }
}

impl std::error::Error for Flaw {}

impl Decimal {
    pub(super) const ONE: Self = Self { units: 1, places: 0 };

    /// Reads `12`, `1.5`, `1,5` or `15e-1`.
    #[inline]
    pub(super) fn parse(text: &str) -> Result<Self, Flaw> {
        match text.parse::<u64>() {
            Ok(whole) => Ok(Self { units: whole.into(), places: 0 }),
            Err(_) => Self::parse_in_full(text),
        }
    }

    fn parse_in_full(text: &str) -> Result<Self, Flaw> {
        let unsigned = text.strip_prefix(['+', '-', '−']).unwrap_or(text);
        if ["nan", "inf", "infinity"].iter().any(|word| unsigned.eq_ignore_ascii_case(word)) {
            return Err(Flaw::NotFinite);
        }
        let (number, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let exponent: i32 = exponent.parse().map_err(|_| Flaw::Malformed)?;
        let (whole, fraction) = number.split_once(['.', ',']).unwrap_or((number, ""));
        let digits = whole.bytes().chain(fraction.bytes());
        if whole.len() + fraction.len() == 0 || !digits.clone().all(|digit| digit.is_ascii_digit())
        {
            return Err(Flaw::Malformed);
        }

        let is_significant = |digit| digit != b'0';
        let Some(leading) = digits.clone().position(is_significant) else {
            return Ok(Self { units: 0, places: 0 });
        };
        let trailing = digits.clone().rev().position(is_significant).unwrap_or(0);
        // Both count from the first significant digit.
        let length = (whole.len() + fraction.len() - leading - trailing) as i64;
        let point = whole.len() as i64 - leading as i64 + i64::from(exponent);
        let places = (length - point).clamp(0, MAX_PLACES.into());
        let kept = point + places;
        if text.starts_with(['-', '−']) {
            return Err(Flaw::Negative);
        } else if point > MAX_WHOLE_DIGITS {
            return Err(Flaw::Huge);
        } else if kept < length.min(MIN_PRECISION) {
            return Err(Flaw::Tiny);
        }
        let values = digits.skip(leading).map(|digit| u128::from(digit - b'0'));
        let mut values = values.chain(std::iter::repeat(0));
        let units = values.by_ref().take(kept as usize).fold(0, |units, value| units * 10 + value);
        Ok(Self { units: units + u128::from(values.next() >= Some(5)), places: places as u32 })
    }

    /// The number of whole units of `10^-places` in it.
    #[inline]
    pub(super) fn in_units(self, places: u32) -> u128 {
        match places.checked_sub(self.places) {
            Some(finer) => self.units * 10_u128.pow(finer),
            None => self.units / 10_u128.pow(self.places - places),
        }
    }
}
