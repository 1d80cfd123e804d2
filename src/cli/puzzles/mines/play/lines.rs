//! Playing by lines of input, for scripts and for terminals that cannot draw.

use std::io::{self, BufRead, Read};

use super::session::{Move, Session};
use crate::cli::puzzles::mines::{board, options};
use crate::cli::{Call, Failure, Json, Reply};
use crate::puzzles::mines::{BoardError, Cell, Size, Status};
use crate::text::{ParseError, Source, Span};

const HELP: &str = "Moves: open X Y, flag X Y, chord X Y, hint, probabilities, new, quit";
const ORIGIN: &str = "standard input";
const LONGEST_LINE: u64 = 4096;

/// Plays until the game or the input ends. A bad line is reported, and fails the command at its end.
#[inline]
pub(super) fn play(mut session: Session, call: &Call) -> Result<(), Failure> {
    session.message = HELP.into();
    show(&session, call)?;
    let mut bad_lines = 0;
    for number in 1.. {
        let mut bytes = Vec::new();
        let length = io::stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut bytes)?;
        if length == 0 {
            break;
        } else if length as u64 == LONGEST_LINE {
            return Err(ParseError::new(ORIGIN, "this line is too long for a move")
                .at(number, 1)
                .into());
        }
        let source =
            Source::option(format!("{ORIGIN}, line {number}"), String::from_utf8_lossy(&bytes));
        let Some(line) = source.lines().next() else { continue };
        match read_move(line, session.position().size()) {
            Ok(None) => break,
            Ok(Some(step)) => {
                session.make(step);
                show(&session, call)?;
            }
            Err(failure) => {
                call.note(failure);
                bad_lines += 1;
            }
        }
        if session.status() != Status::Playing {
            break;
        }
    }
    if bad_lines == 0 {
        Ok(())
    } else {
        Err(format!("lines that were not moves: {bad_lines}").into())
    }
}

/// A word may be cut to its first letter, and a cell alone is opened. `None` is the move to quit.
fn read_move(line: Span, size: Size) -> Result<Option<Move>, Failure> {
    let letters = line.text().bytes().take_while(u8::is_ascii_alphabetic).count();
    let (word, rest) = (line.slice(..letters), line.slice(letters..).trim());
    let is = |name: &str| word.is(name) || word.is(&name[..1]);
    let cell = || -> Result<Cell, Failure> {
        let cell = options::cell(rest)?;
        if size.contains(cell) {
            Ok(cell)
        } else {
            Err(rest.error(BoardError::OffBoard(cell, size).to_string()).into())
        }
    };
    Ok(Some(match rest.is_blank() {
        _ if letters == 0 || is("open") => Move::Open(cell()?),
        _ if is("flag") => Move::Flag(cell()?),
        _ if is("chord") => Move::Chord(cell()?),
        true if is("hint") => Move::Hint,
        true if is("probabilities") => Move::Overlay,
        true if is("new") => Move::NewGame,
        true if is("quit") => return Ok(None),
        _ => return Err(line.error(format!("{line} is not a move. {HELP}")).into()),
    }))
}

#[inline]
fn show(session: &Session, call: &Call) -> Result<(), Failure> {
    let size = session.position().size();
    let width = if session.overlay().is_some() { 4 } else { 2 };
    let state = match session.status() {
        Status::Playing => "playing",
        Status::Won => "won",
        Status::Lost(_) => "lost",
    };
    let mut reply = Reply::new();
    reply
        .text(board::ruled(size, width, call.wants_color(), |cell| session.glyph(cell)))
        .text(session.headline())
        .field("state", state)
        .field("position", session.position().to_string().lines().collect::<Vec<_>>())
        .field("cursor", session.cursor.to_string());
    if let Some(chances) = session.overlay() {
        let row = |y| (0..size.width()).map(|x| chances.of(Cell::new(x, y))).collect::<Json>();
        reply.field("probabilities", (0..size.height()).map(row).collect::<Json>());
    }
    if !session.message.is_empty() {
        reply.text(&session.message).field("message", session.message.as_str());
    }
    call.reply(&reply)
}
