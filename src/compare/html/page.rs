//! The frame that both pages share, and the escaping that keeps users' names as text.

use std::fmt::{self, Write};

use serde::Serialize;

/// The browser itself is told to fetch nothing.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/// A self-contained page. Only `title` is escaped.
pub(in crate::compare) struct Page<'p> {
    pub title: &'p str,
    pub style: &'p str,
    pub body: &'p str,
    pub scripts: &'p [&'p str],
}

impl fmt::Display for Page<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { style, body, .. } = self;
        let (title, shared_style) = (Text(self.title), include_str!("page.css"));
        writeln!(
            f,
            "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
             <title>{title}</title>\n<style>\n{shared_style}\n{style}</style>\n</head>\n\
             <body>\n<h1>{title}</h1>\n{body}"
        )?;
        for script in self.scripts {
            writeln!(f, "<script>\n{script}</script>")?;
        }
        writeln!(f, "</body>\n</html>")
    }
}

/// Prints as JSON for a page's scripts, in the element with the id `data`.
pub(in crate::compare) struct Data<'d, T>(pub &'d T);

impl<T: Serialize> fmt::Display for Data<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // In JSON a `<` stands only within a string, and without one no tag can close the script.
        let json = serde_json::to_string(self.0).map_err(|_| fmt::Error)?.replace('<', "\\u003c");
        write!(f, "<script id=\"data\" type=\"application/json\">{json}</script>")
    }
}

/// Prints as text within an element or a quoted attribute.
pub(super) struct Text<'t>(pub(super) &'t str);

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|letter| match letter {
            '&' | '<' | '>' | '"' | '\'' => write!(f, "&#{};", u32::from(letter)),
            _ => f.write_char(letter),
        })
    }
}
