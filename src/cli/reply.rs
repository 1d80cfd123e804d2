//! One result, as text and as JSON.

use std::fmt::{Display, Write};

use super::json::{Fields, show_object};
use super::{Json, Status};

/// One result, which [`Call::reply`](super::Call::reply) prints as its text or, with `--json`, as
/// one line with its fields. [`Verb`](super::Verb) has an example.
#[derive(Clone, Debug, Default)]
pub struct Reply {
    pub(super) text: String,
    pub(super) fields: Fields,
    pub(super) status: Option<Status>,
}

impl Reply {
    /// A reply without text or fields.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds text, and ends its last line.
    pub fn text(&mut self, text: impl Display) -> &mut Self {
        let before = self.text.len();
        let _ = write!(self.text, "{text}");
        if !self.text[before..].ends_with('\n') {
            self.text.push('\n');
        }
        self
    }

    /// Sets a field.
    pub fn field(&mut self, name: &str, value: impl Into<Json>) -> &mut Self {
        self.fields.insert(name.to_owned(), value.into());
        self
    }

    /// Sets the `status` field, and raises the exit code to the one that goes with it.
    pub fn status(&mut self, status: Status) -> &mut Self {
        self.status = Some(status);
        self.field("status", status.to_string())
    }

    pub(super) fn field_if(&mut self, name: &str, value: Option<impl Into<Json>>) -> &mut Self {
        match value {
            Some(value) => self.field(name, value),
            None => self,
        }
    }

    pub(super) fn append(&mut self, other: Self) -> &mut Self {
        self.text += &other.text;
        self.fields.extend(other.fields);
        self.status = other.status.or(self.status);
        self
    }

    pub(super) fn to_json(&self) -> String {
        format!("{}\n", show_object(&self.fields))
    }
}
