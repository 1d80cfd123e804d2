//! On a tree a cursor may branch in its own way, but must meet each goal once.

use std::borrow::Borrow;

use statewalk::check::{self, Checker, Fault};
use statewalk::{Cursor, SearchProblem};

type Row = [Option<bool>; 6];

#[derive(Clone, Copy, PartialEq)]
enum Branching {
    Sound,
    Lossy,
    Repeating,
}

/// Sets two of six switches. The successors go from the left, and the cursor from the right.
struct Switches(Branching);

fn lit(row: Row) -> usize {
    row.iter().filter(|&&switch| switch == Some(true)).count()
}

fn set(mut row: Row, index: usize, on: bool) -> Row {
    row[index] = Some(on);
    row
}

impl SearchProblem for Switches {
    type State = Row;
    type Action = ();
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Row> {
        [Row::default()]
    }

    fn successors(&self, &row: &Row) -> impl IntoIterator<Item = ((), Row)> {
        let open = row.iter().position(Option::is_none);
        open.into_iter().flat_map(move |index| [false, true].map(|on| ((), set(row, index, on))))
    }

    fn is_goal(&self, row: &Row) -> bool {
        !row.contains(&None) && lit(*row) == 2
    }

    fn is_tree(&self) -> bool {
        true
    }

    fn allows(&self, from: &Row, (): &(), to: &Row) -> bool {
        from.iter().zip(to).all(|(before, after)| before.is_none() || before == after)
    }

    fn cursor(&self, row: Row) -> impl Cursor<Row, (), u32> {
        FromTheRight { problem: self, row }
    }
}

struct FromTheRight<'p> {
    problem: &'p Switches,
    row: Row,
}

impl Cursor<Row, (), u32> for FromTheRight<'_> {
    type Move = Row;

    fn state(&self) -> impl Borrow<Row> {
        self.row
    }

    fn is_goal(&self) -> bool {
        self.problem.is_goal(&self.row)
    }

    fn moves(&mut self, _: Option<&Row>, mut offer: impl FnMut(Row, u32, u32)) {
        let Some(index) = self.row.iter().rposition(Option::is_none) else { return };
        let values: &[bool] = match (self.problem.0, index) {
            (Branching::Lossy, 5) => &[false],
            (Branching::Repeating, 5) => &[false, true, true],
            _ => &[false, true],
        };
        for &on in values {
            offer(set(self.row, index, on), 1, 0);
        }
    }

    fn action(&self, _: &Row) {}

    fn apply(&mut self, next: &mut Row) -> bool {
        self.row = *next;
        lit(*next) <= 2
    }

    fn undo(&mut self, _: &mut Row) {}
}

#[test]
fn another_tree_with_the_same_goals_passes_however_little_is_explored() {
    for budget in 0..130 {
        Checker::default().states(budget).run(&Switches(Branching::Sound)).assert_ok();
    }
}

#[test]
fn a_lost_or_repeated_goal_is_found() {
    for branching in [Branching::Lossy, Branching::Repeating] {
        let verdict = check::problem(&Switches(branching));
        assert!(verdict.finding(Fault::Cursor).is_some(), "{verdict}");
    }
}
