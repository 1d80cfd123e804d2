//! The values of JSON fields.

use std::fmt::{self, Write};

use indexmap::IndexMap;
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
#[derive(Clone, Debug, Eq)]
// Kept as text: a tree of values would take some twenty times the memory for a large table.
pub struct Json(String);

/// The fields of an object, in the order in which they were first set.
pub(super) type Fields = IndexMap<String, Json>;

impl Json {
    /// An object with these fields, in this order.
    pub fn object<K: Into<String>>(fields: impl IntoIterator<Item = (K, Self)>) -> Self {
        let fields = fields.into_iter().map(|(name, value)| (name.into(), value)).collect();
        Self(show_object(&fields).to_string())
    }

    pub(super) fn serialized(value: impl serde::Serialize) -> Self {
        Self(serde_json::to_string(&value).expect("only string keys are used"))
    }

    /// Adds a new field to an object that has some already.
    pub(super) fn append_field(&mut self, name: &str, value: &Self) {
        debug_assert!(self.0.starts_with("{\""));
        self.0.pop();
        let _ = write!(self.0, ",{}:{value}}}", Self::serialized(name));
    }
}

pub(super) fn show_object(fields: &Fields) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        f.write_str("{")?;
        for (index, (name, value)) in fields.iter().enumerate() {
            write!(f, "{}{}:{value}", if index > 0 { "," } else { "" }, Json::serialized(name))?;
        }
        f.write_str("}")
    })
}

/// The order of an object's fields does not count.
impl PartialEq for Json {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let parsed = |json: &Self| serde_json::from_str::<Value>(&json.0).ok();
        self.0 == other.0 || parsed(self).is_some_and(|value| Some(value) == parsed(other))
    }
}

macro_rules! json_from {
    ($($plain:ty),*) => {$(
        impl From<$plain> for Json {
            fn from(value: $plain) -> Self {
                Self::serialized(value)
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
        value.map_or_else(|| Self::serialized(()), Into::into)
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
        let mut text = String::from("[");
        for item in items {
            if text.len() > 1 {
                text.push(',');
            }
            text += &item.into().0;
        }
        Self(text + "]")
    }
}

impl fmt::Display for Json {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
