//! Move pruning, by `may_follow` and by a cursor.

use std::borrow::Borrow;

use proptest::prelude::*;
use statewalk::Cursor;
use statewalk::check::{self, Checker, Fault};
use statewalk::prelude::*;

use crate::{assert_sound, only_finding};

/// A dial, and how many quarters it turns.
type Turn = (usize, u8);
type Faces = [u8; 3];
type Rule = fn(&Turn, &Turn) -> bool;

/// Three dials of four positions, which turn independently, as opposite faces of a cube do.
#[derive(Clone, Copy)]
struct Dials {
    half_turn_cost: u32,
}

const DIALS: Dials = Dials { half_turn_cost: 1 };
const OTHER_DIAL: Rule = |last, next| last.0 != next.0;
const LATER_DIAL: Rule = |last, next| last.0 < next.0;
const NEXT_DIAL: Rule = |last, next| last.0 + 1 == next.0;

fn turned(mut faces: Faces, (dial, quarters): Turn) -> Faces {
    faces[dial] = (faces[dial] + quarters) % 4;
    faces
}

impl SearchProblem for Dials {
    type State = Faces;
    type Action = Turn;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Faces> {
        [[0; 3]]
    }
    fn successors(&self, &faces: &Faces) -> impl IntoIterator<Item = (Turn, Faces)> {
        (0..9).map(|n| (n / 3, n as u8 % 3 + 1)).map(move |turn| (turn, turned(faces, turn)))
    }
    fn is_goal(&self, &faces: &Faces) -> bool {
        faces == [1, 2, 3]
    }
    fn cost(&self, _: &Faces, turn: &Turn, _: &Faces) -> u32 {
        if turn.1 == 2 { self.half_turn_cost } else { 1 }
    }
}

/// The dials, with a cursor that obeys a rule.
struct Pruned(Rule, Faces);

impl SearchProblem for Pruned {
    type State = Faces;
    type Action = Turn;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Faces> {
        [self.1]
    }
    fn successors(&self, faces: &Faces) -> impl IntoIterator<Item = (Turn, Faces)> {
        DIALS.successors(faces)
    }
    fn is_goal(&self, faces: &Faces) -> bool {
        DIALS.is_goal(faces)
    }
    fn cursor(&self, start: Faces) -> impl Cursor<Faces, Turn, u32> {
        Self(self.0, start)
    }
}

impl Cursor<Faces, Turn, u32> for Pruned {
    type Move = Turn;

    fn state(&self) -> impl Borrow<Faces> {
        self.1
    }
    fn is_goal(&self) -> bool {
        DIALS.is_goal(&self.1)
    }
    fn moves(&mut self, last: Option<&Turn>, mut offer: impl FnMut(Turn, u32, u32)) {
        for (turn, _) in DIALS.successors(&self.1) {
            if last.is_none_or(|last| self.0(last, &turn)) {
                offer(turn, 1, 0);
            }
        }
    }
    fn action(&self, turn: &Turn) -> Turn {
        *turn
    }
    fn apply(&mut self, turn: &mut Turn) -> bool {
        self.1 = turned(self.1, *turn);
        true
    }
    fn undo(&mut self, turn: &mut Turn) {
        self.1 = turned(self.1, (turn.0, 4 - turn.1));
    }
}

#[test]
fn same_face_and_commuting_rules_pass() {
    for rule in [OTHER_DIAL, LATER_DIAL] {
        assert_sound(&DIALS.with_move_pruning(rule), "may_follow");
        assert_sound(&Pruned(rule, [0; 3]), "cursor");
    }
}

#[test]
fn a_rule_that_forbids_both_orders_is_found() {
    let finding = only_finding(&DIALS.with_move_pruning(NEXT_DIAL), Fault::MovePruning);
    assert!(finding.message.ends_with("takes 2 steps, but `may_follow` leaves none as good"));
    assert_eq!(finding.path.len(), 3);
    let finding = only_finding(&Pruned(NEXT_DIAL, [0; 3]), Fault::Cursor);
    assert!(finding.message.contains("the cursor's move pruning leaves none"), "{finding}");
}

#[test]
fn the_same_face_rule_is_wrong_if_two_turns_cost_less_than_one() {
    let dear = Dials { half_turn_cost: 3 }.with_move_pruning(OTHER_DIAL);
    assert_eq!(
        only_finding(&dear, Fault::MovePruning).message,
        "a path from [0, 0, 0] to [0, 0, 2] costs 2, but `may_follow` leaves none as good"
    );
}

/// An endless quarter plane. An action is an axis.
struct Plane {
    wall: Option<[u32; 2]>,
}

impl SearchProblem for Plane {
    type State = [u32; 2];
    type Action = usize;
    type Cost = f32;

    fn starts(&self) -> impl IntoIterator<Item = [u32; 2]> {
        [[0, 0]]
    }
    fn successors(&self, &[x, y]: &[u32; 2]) -> impl IntoIterator<Item = (usize, [u32; 2])> {
        [(0, [x + 1, y]), (1, [x, y + 1])].into_iter().filter(|step| Some(step.1) != self.wall)
    }
    fn is_goal(&self, _: &[u32; 2]) -> bool {
        false
    }
    fn cost(&self, _: &[u32; 2], &axis: &usize, _: &[u32; 2]) -> f32 {
        [0.1, 0.7][axis]
    }
}

#[test]
fn moves_commute_on_an_endless_plane_until_one_wall_stands() {
    let in_order = |last: &usize, next: &usize| last <= next;
    assert_sound(&Plane { wall: None }.with_move_pruning(in_order), "may_follow");
    let walled = Plane { wall: Some([30, 30]) }.with_move_pruning(in_order);
    assert_eq!(only_finding(&walled, Fault::MovePruning).path.last().unwrap(), "[30, 31]");
}

const SIZE: usize = 5;

/// For each state and each of three actions: where it leads, and at what cost.
struct Table(Vec<(usize, u32)>);

impl SearchProblem for Table {
    type State = usize;
    type Action = usize;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = usize> {
        0..SIZE
    }
    fn successors(&self, &from: &usize) -> impl IntoIterator<Item = (usize, usize)> {
        (0..3).map(move |action| (action, self.0[from * 3 + action].0))
    }
    fn is_goal(&self, _: &usize) -> bool {
        false
    }
    fn cost(&self, from: &usize, action: &usize, _: &usize) -> u32 {
        self.0[from * 3 + action].1
    }
}

impl Table {
    /// The least cost and the fewest steps to each state, by paths that never step straight back
    /// and never take the `forbidden` pair of actions.
    fn brute_force(&self, from: usize, forbidden: (usize, usize)) -> [(u32, u32); SIZE] {
        let mut best = [(u32::MAX, u32::MAX); SIZE];
        let mut paths = vec![(from, None::<(usize, usize)>, 0, 0)];
        while let Some((at, last, cost, steps)) = paths.pop() {
            best[at] = (best[at].0.min(cost), best[at].1.min(steps));
            for (action, to) in self.successors(&at).into_iter().filter(|_| steps < SIZE as u32) {
                if last.is_none_or(|(before, last)| before != to && (last, action) != forbidden) {
                    paths.push((
                        to,
                        Some((at, action)),
                        cost + self.cost(&at, &action, &to),
                        steps + 1,
                    ));
                }
            }
        }
        best
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_rule_is_a_finding_exactly_when_brute_force_loses_a_path(
        table in proptest::collection::vec((0..SIZE, 1..4_u32), 3 * SIZE),
        pair in (0..3_usize, 0..3_usize),
    ) {
        let table = Table(table);
        let is_sound = (0..SIZE).all(|it| table.brute_force(it, pair) == table.brute_force(it, (3, 3)));
        let pruned = table.with_move_pruning(|&last, &next| (last, next) != pair);
        prop_assert_eq!(check::problem(&pruned).is_ok(), is_sound);
        for nodes in (0..SIZE as u64).filter(|_| is_sound) {
            Checker::default().limits(Limits::default().nodes(nodes)).run(&pruned).assert_ok();
        }
    }
}
