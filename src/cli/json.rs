//! The values of JSON fields.

use std::fmt;

use serde_json::Value;

use crate::Stats;
use crate::compare::{Amount, StoredStats};

/// A JSON value, made from a boolean, a number, a string, [`Stats`], or an `Option`, `Vec` or
/// array of them.
///
/// ```
/// use statewalk::cli::Json;
///
/// let cell = Json::object([("at", Json::from([3, 4])), ("risk", Json::from(None::<f64>))]);
/// assert_eq!(cell.to_string(), r#"{"at":[3,4],"risk":null}"#);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Json(pub(super) Value);

impl Json {
    /// An object with these fields, in this order.
    pub fn object<K: Into<String>>(fields: impl IntoIterator<Item = (K, Self)>) -> Self {
        Self(fields.into_iter().map(|(name, value)| (name.into(), value.0)).collect())
    }

    pub(super) fn serialized(value: impl serde::Serialize) -> Self {
        Self(serde_json::to_value(value).expect("only string keys are used"))
    }
}

macro_rules! json_from {
    ($($plain:ty),*) => {$(
        impl From<$plain> for Json {
            fn from(value: $plain) -> Self {
                Self(value.into())
            }
        }
    )*};
}

json_from!(bool, u8, u16, u32, u64, usize, i8, i16, i32, i64, isize, f32, f64, &str, String);

impl From<Amount> for Json {
    fn from(amount: Amount) -> Self {
        match amount {
            Amount::Whole(whole) => whole.into(),
            Amount::Real(real) => real.into(),
        }
    }
}

impl From<Stats> for Json {
    fn from(stats: Stats) -> Self {
        Self::serialized(StoredStats::from(stats))
    }
}

impl<T: Into<Self>> From<Option<T>> for Json {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self(Value::Null), Into::into)
    }
}

impl<T: Into<Self>> From<Vec<T>> for Json {
    fn from(items: Vec<T>) -> Self {
        items.into_iter().collect()
    }
}

impl<T: Into<Self>, const N: usize> From<[T; N]> for Json {
    fn from(items: [T; N]) -> Self {
        items.into_iter().collect()
    }
}

impl<T: Into<Self>> FromIterator<T> for Json {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self(items.into_iter().map(|item| item.into().0).collect())
    }
}

impl fmt::Display for Json {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
