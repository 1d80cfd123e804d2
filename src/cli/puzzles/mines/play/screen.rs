//! Playing on a terminal, with keys and the mouse.

use std::io::{self, IsTerminal, Write};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crossterm::event::{
    self, DisableMouseCapture, EnableMouseCapture, Event, KeyCode, KeyEvent, KeyModifiers,
    MouseButton, MouseEvent, MouseEventKind,
};
use crossterm::style::{Attribute, ContentStyle, Print, SetAttribute, Stylize};
use crossterm::terminal::{
    self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{cursor, execute, queue};

use super::session::{Move, Session};
use crate::cli::Failure;
use crate::puzzles::mines::Cell;

const KEYS: &str = "arrows move  space open  f flag  c chord  ? hint  p odds  n new  q quit";
const LINES_ABOVE: usize = 2;
/// A gap, two lines of message and the keys.
const LINES_BELOW: usize = 4;

#[inline]
pub(super) fn play(mut session: Session, has_color: bool) -> Result<(), Failure> {
    let must_end = on_termination()?;
    let _restorer = FullScreen::enter()?;
    let mut view = View::default();
    view.draw(&session, has_color)?;
    // A terminal that has closed is no longer one, and its SIGHUP may be ignored or never come.
    while !must_end.load(Ordering::Relaxed) && io::stdin().is_terminal() {
        if !event::poll(Duration::from_millis(100))? {
            continue;
        }
        match event::read()? {
            Event::Key(key) if key.is_release() => continue,
            Event::Key(key) if is_quit(key) => break,
            Event::Key(key) => press(key.code, &mut session),
            Event::Mouse(mouse) => match view.click(mouse) {
                Some(step) => session.make(step),
                None => continue,
            },
            _ => {}
        }
        view.draw(&session, has_color)?;
    }
    Ok(())
}

/// A flag that signals raise, where they would else end the program with the terminal still raw.
fn on_termination() -> io::Result<Arc<AtomicBool>> {
    let flag = Arc::default();
    for &signal in signal_hook::consts::TERM_SIGNALS {
        signal_hook::flag::register(signal, Arc::clone(&flag))?;
    }
    Ok(flag)
}

/// Restores the terminal when it is dropped, as it is after an error or a panic too.
struct FullScreen;

impl FullScreen {
    fn enter() -> io::Result<Self> {
        terminal::enable_raw_mode()?;
        let entered = Self;
        execute!(
            io::stdout(),
            EnterAlternateScreen,
            EnableMouseCapture,
            DisableLineWrap,
            cursor::Hide
        )?;
        Ok(entered)
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        let _ = execute!(
            io::stdout(),
            cursor::Show,
            EnableLineWrap,
            DisableMouseCapture,
            LeaveAlternateScreen
        );
        let _ = terminal::disable_raw_mode();
    }
}

fn is_quit(key: KeyEvent) -> bool {
    match key.code {
        KeyCode::Char('c' | 'd') => key.modifiers.contains(KeyModifiers::CONTROL),
        code => matches!(code, KeyCode::Esc | KeyCode::Char('q' | 'Q')),
    }
}

#[inline]
fn press(key: KeyCode, session: &mut Session) {
    let (at, size) = (session.cursor, session.position().size());
    let key = key.as_char().map_or(key, |letter| KeyCode::Char(letter.to_ascii_lowercase()));
    match key {
        KeyCode::Left | KeyCode::Char('h') => session.cursor.x = at.x.saturating_sub(1),
        KeyCode::Right | KeyCode::Char('l') => session.cursor.x = (at.x + 1).min(size.width() - 1),
        KeyCode::Up | KeyCode::Char('k') => session.cursor.y = at.y.saturating_sub(1),
        KeyCode::Down | KeyCode::Char('j') => session.cursor.y = (at.y + 1).min(size.height() - 1),
        KeyCode::Enter | KeyCode::Char(' ' | 'o') => session.make(Move::Open(at)),
        KeyCode::Char('f') => session.make(Move::Flag(at)),
        KeyCode::Char('c') => session.make(Move::Chord(at)),
        KeyCode::Char('?') => session.make(Move::Hint),
        KeyCode::Char('p') => session.make(Move::Overlay),
        KeyCode::Char('n') => session.make(Move::NewGame),
        _ => {}
    }
}

/// The part of the board that is on the screen.
#[derive(Default)]
struct View {
    columns: Range<usize>,
    rows: Range<usize>,
    cell_width: usize,
}

impl View {
    fn draw(&mut self, session: &Session, has_color: bool) -> io::Result<()> {
        let (width, height) = terminal::size()?;
        let (width, height) = (usize::from(width).max(1), usize::from(height));
        let (size, at) = (session.position().size(), session.cursor);
        let widest = if session.overlay().is_some() { 3..=4 } else { 2..=3 };
        self.cell_width = (width / size.width()).clamp(*widest.start(), *widest.end());
        scroll(&mut self.columns, width / self.cell_width, size.width(), at.x);
        scroll(
            &mut self.rows,
            height.saturating_sub(LINES_ABOVE + LINES_BELOW),
            size.height(),
            at.y,
        );

        let mut lines = vec![format!("{}  at {at}", session.headline()), String::new()];
        lines.extend(self.rows.clone().map(|y| self.row(session, y, has_color)));
        let (first, second) = wrap(&session.message, width);
        lines.extend(["", first, second, KEYS].map(String::from));

        let mut frame = Vec::new();
        for (y, line) in (0..height as u16).zip(lines) {
            queue!(frame, cursor::MoveTo(0, y), Clear(ClearType::CurrentLine), Print(line))?;
        }
        queue!(frame, Clear(ClearType::FromCursorDown))?;
        io::stdout().write_all(&frame)?;
        io::stdout().flush()
    }

    fn row(&self, session: &Session, y: usize, has_color: bool) -> String {
        let cell = |x| {
            let mut glyph = session.glyph(Cell::new(x, y));
            if glyph.text.len() == self.cell_width {
                glyph.text.retain(|symbol| symbol != '%');
            }
            // Where it fits, a space after the text puts it in the middle.
            if glyph.text.len() + 1 < self.cell_width {
                glyph.text.push(' ');
            }
            if Cell::new(x, y) == session.cursor {
                let [on, off] = [Attribute::Reverse, Attribute::Reset].map(SetAttribute);
                glyph.style = ContentStyle::new().yellow();
                format!("{on}{}{off}", glyph.show(self.cell_width, has_color))
            } else {
                glyph.show(self.cell_width, has_color).to_string()
            }
        };
        self.columns.clone().map(cell).collect()
    }

    fn click(&self, mouse: MouseEvent) -> Option<Move> {
        let x = self.columns.clone().nth(usize::from(mouse.column) / self.cell_width)?;
        let y = self.rows.clone().nth(usize::from(mouse.row).checked_sub(LINES_ABOVE)?)?;
        match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => Some(Move::Open(Cell::new(x, y))),
            MouseEventKind::Down(MouseButton::Right) => Some(Move::Flag(Cell::new(x, y))),
            MouseEventKind::Down(MouseButton::Middle) => Some(Move::Chord(Cell::new(x, y))),
            _ => None,
        }
    }
}

/// Moves a window of at most `room` of `all` places as little as it takes to show `wanted`.
fn scroll(window: &mut Range<usize>, room: usize, all: usize, wanted: usize) {
    let len = room.clamp(1, all);
    let start = window.start.clamp((wanted + 1).saturating_sub(len), wanted).min(all - len);
    *window = start..start + len;
}

/// Breaks a message at the last space that fits.
fn wrap(message: &str, width: usize) -> (&str, &str) {
    let space = message.get(..width).and_then(|line| line.rfind(' '));
    space.map_or((message, ""), |space| (&message[..space], &message[space + 1..]))
}
