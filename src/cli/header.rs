//! An instance's name and what else is known of it without a search.

use super::request::Question;
use crate::Interrupt;
use crate::compare::{Status, units};

/// What an instance says of itself, whatever its problem's type.
#[derive(Debug, Default)]
pub(super) struct Header {
    pub(super) name: Option<String>,
    pub(super) variant: Option<String>,
    pub(super) objective: Option<String>,
    pub(super) parameters: Vec<(String, String)>,
    pub(super) default_engine: String,
    pub(super) unsolvable: Option<String>,
    /// What cut its preparation short.
    pub(super) interrupt: Option<Interrupt>,
    pub(super) is_constraint: bool,
    pub(super) tells_if_unique: bool,
    pub(super) question: Question,
}

impl Header {
    pub(super) fn new(default_engine: &str, is_constraint: bool) -> Self {
        Self { default_engine: default_engine.to_owned(), is_constraint, ..Self::default() }
    }

    pub(super) fn name(&self) -> &str {
        self.name.as_deref().unwrap_or_default()
    }

    /// The status and the reason of an instance that is not searched.
    pub(super) fn settlement(&self) -> (Status, String) {
        match &self.interrupt {
            Some(interrupt) => (interrupt.into(), interrupt.to_string()),
            None => (Status::Unsolvable, self.unsolvable.clone().unwrap_or_default()),
        }
    }

    /// The name and the variant, fit for a terminal.
    pub(super) fn title(&self) -> String {
        let variant = self.variant.as_ref().map(|variant| format!(" ({variant})"));
        units::printable(&format!("{}{}", self.name(), variant.unwrap_or_default()))
    }
}
