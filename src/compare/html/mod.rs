//! Self-contained HTML pages.

mod page;

pub(super) use page::Page;
