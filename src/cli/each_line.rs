//! Reading one instance from each line of a file.

use super::{AnyInstance, Call, Failure, Instances};
use crate::text::Span;

impl Call {
    /// One instance for each line of [`Arg::files`](super::Arg::files), named by the line.
    /// Blank lines and `#` comments are skipped. So is a title, with a note: words at the top of a
    /// file that `parse` refuses, and that look unlike the first line that it accepts.
    ///
    /// # Errors
    /// If a file cannot be read, or `parse` refuses a line.
    pub fn each_line<I: Into<AnyInstance>>(
        &self,
        mut parse: impl FnMut(Span<'_>) -> Result<I, Failure>,
    ) -> Result<Instances, Failure> {
        let mut instances = Vec::new();
        for source in self.sources("file")? {
            let (mut refused, first) = (Vec::new(), instances.len());
            for line in source.lines() {
                let mut instance: AnyInstance =
                    match line.intact().map_err(Failure::from).and_then(&mut parse) {
                        Ok(instance) => instance.into(),
                        Err(failure)
                            if instances.len() == first && line.is_title(char::is_numeric) =>
                        {
                            refused.push((line, failure));
                            continue;
                        }
                        Err(failure) => return Err(failure),
                    };
                for (title, failure) in refused.drain(..) {
                    if look_alike(title, line) {
                        return Err(failure);
                    }
                    self.note(format_args!("{}: {title} is taken as a title", source.name()));
                }
                instance.header.name.get_or_insert_with(|| line.text().to_owned());
                instances.push(instance);
            }
            if let Some((_, failure)) = refused.into_iter().next() {
                return Err(failure);
            }
        }
        Ok(instances.into_iter().collect())
    }
}

/// Whether two lines have as many fields, and lengths within a factor of two.
fn look_alike(a: Span<'_>, b: Span<'_>) -> bool {
    let (short, long) = (a.text().len().min(b.text().len()), a.text().len().max(b.text().len()));
    a.fields().count() == b.fields().count() && long <= 2 * short
}
