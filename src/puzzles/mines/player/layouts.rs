//! Listing every layout of a few hidden cells, each as the bits of one word.

use super::survey::Survey;
use crate::puzzles::mines::Square;

/// The most cells that a word can hold.
pub(super) const MOST_CELLS: usize = u64::BITS as usize;

/// Some hidden cells that no other hidden cell touches or shares a clue with.
pub(super) struct Region {
    /// The variable of each bit.
    pub(super) variables: Vec<usize>,
    /// The neighbours of each bit.
    pub(super) neighbours: Vec<u64>,
    /// For each bit, the cells of every clue that touches it, and the mines among them.
    clues: Vec<Vec<(u64, u32)>>,
}

/// Splits the hidden cells into the smallest such sets, each listed so that neighbours come close
/// together.
#[inline]
pub(super) fn separate(survey: &Survey) -> Vec<Vec<usize>> {
    let (position, size) = (survey.position, survey.position.size());
    let mut is_met = vec![false; size.area()];
    let mut regions = Vec::new();
    for &seed in &survey.clues.cells {
        let mut pending = Vec::new();
        let mut meet = |cell, pending: &mut Vec<_>| {
            if position[cell] != Square::Flag
                && !std::mem::replace(&mut is_met[size.index(cell)], true)
            {
                pending.push(cell);
            }
        };
        meet(seed, &mut pending);
        let mut region = Vec::new();
        while let Some(cell) = pending.pop() {
            if position[cell] == Square::Hidden {
                region.push(survey.clues.variable(cell));
                size.neighbours(cell).for_each(|cell| meet(cell, &mut pending));
            } else {
                position.around(cell, Square::Hidden).for_each(|cell| meet(cell, &mut pending));
            }
        }
        regions.extend((!region.is_empty()).then_some(region));
    }
    regions
}

impl Region {
    /// `variables` is one or more of the sets from [`separate`], with at most [`MOST_CELLS`] in all.
    #[inline]
    pub(super) fn new(survey: &Survey, mut variables: Vec<usize>) -> Self {
        variables.sort_by_key(|&variable| !survey.on_frontier[variable]);
        let position = survey.position;
        let cells: Vec<_> =
            variables.iter().map(|&variable| survey.clues.cells[variable]).collect();
        let bits_around = |centre| {
            let near = cells
                .iter()
                .enumerate()
                .filter(|&(_, &cell)| cell != centre && cell.is_near(centre));
            near.map(|(bit, _)| 1 << bit).sum::<u64>()
        };
        let clue_at = |cell| {
            let Square::Clue(mines) = position[cell] else { return None };
            let flags = position.around(cell, Square::Flag).count() as u32;
            Some((bits_around(cell), u32::from(mines) - flags))
        };
        let clues_on = |&cell| position.size().neighbours(cell).filter_map(clue_at).collect();
        let neighbours = cells.iter().map(|&cell| bits_around(cell)).collect();
        Self { variables, neighbours, clues: cells.iter().map(clues_on).collect() }
    }

    /// The layouts with this many mines, or with any number. `None` if there are more than `most`,
    /// or they are slow to find.
    #[inline]
    pub(super) fn layouts(&self, mines: Option<u32>, most: usize) -> Option<Vec<u64>> {
        let cells = self.variables.len();
        let whole = mines.map(|mines| (u64::MAX >> (MOST_CELLS - cells), mines));
        let mut layouts = Vec::new();
        let mut partial = vec![(0, 0)];
        for _ in 0..MOST_CELLS * most {
            let Some((layout, bit)) = partial.pop() else { return Some(layouts) };
            if bit == cells {
                layouts.push(layout);
                if layouts.len() > most {
                    break;
                }
                continue;
            }
            let undecided = u64::MAX << bit << 1;
            for layout in [layout, layout | 1 << bit] {
                let can_hold = |&(cells, mines): &(u64, u32)| {
                    let placed = (layout & cells).count_ones();
                    placed <= mines && mines <= placed + (undecided & cells).count_ones()
                };
                if self.clues[bit].iter().chain(&whole).all(can_hold) {
                    partial.push((layout, bit + 1));
                }
            }
        }
        None
    }
}
