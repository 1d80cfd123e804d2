//! Perfect play, by searching every guess against every layout.

use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Motive;
use super::layouts::{MOST_CELLS, Region, separate};
use super::survey::{ROUNDING, Survey};
use crate::Stop;
use crate::support::bits::set_bits;

/// A tenth of these two bounds halves the time of a game, and loses a few wins in ten thousand.
const MOST_LAYOUTS: usize = 20_000;
/// The layouts that one search may look at, repeats included.
const EFFORT: usize = 3_000_000;

/// A guess by its variable, if the search could finish.
type Choice = Option<(usize, Motive)>;

/// The best guess in a region whose number of mines is fixed. Nothing outside can help there, so it
/// may as well be played now.
#[inline]
pub(super) fn in_sealed_region(survey: &Survey) -> Result<Choice, Stop> {
    for variables in separate(survey) {
        let mean: f64 = variables.iter().map(|&variable| survey.risk(variable)).sum();
        if variables.len() > MOST_CELLS
            || variables.len() == survey.variables().len()
            || (mean - mean.round()).abs() > ROUNDING
        {
            continue;
        }
        survey.counter.poll()?;
        let region = Region::new(survey, variables);
        if let Some(layouts) = region.layouts(None, MOST_LAYOUTS)
            && layouts.iter().all(|layout| layout.count_ones() == mean.round() as u32)
            && let Some((variable, wins)) = Search::run(&region, layouts)
        {
            return Ok(Some((variable, Motive::Region(wins))));
        }
    }
    Ok(None)
}

/// The best guess of all, if few enough layouts are left.
#[inline]
pub(super) fn on_whole_board(survey: &Survey) -> Result<Choice, Stop> {
    if survey.variables().len() > MOST_CELLS || survey.odds.count() > MOST_LAYOUTS as f64 {
        return Ok(None);
    }
    survey.counter.poll()?;
    let region = Region::new(survey, separate(survey).concat());
    let layouts = region.layouts(survey.clues.system.total().map(|n| n as u32), MOST_LAYOUTS);
    let best = layouts.and_then(|layouts| Search::run(&region, layouts));
    Ok(best.map(|(variable, wins)| (variable, Motive::Endgame(wins))))
}

/// Counts the layouts that perfect play wins, among a set that the player cannot tell apart.
///
/// Each method takes a `floor`, and its answer is exact if above that and otherwise an upper bound.
/// It is `None` once the effort is spent.
struct Search<'r> {
    neighbours: &'r [u64],
    /// A stack of the sets being looked at, so that a set is a range.
    layouts: Vec<u64>,
    known: FxHashMap<u64, Known>,
    effort_left: usize,
}

#[derive(Clone, Copy)]
enum Known {
    Exactly(usize),
    AtMost(usize),
}

impl<'r> Search<'r> {
    /// The variable to open, and the share of layouts that it wins.
    #[inline]
    fn run(region: &'r Region, layouts: Vec<u64>) -> Option<(usize, f64)> {
        let all = 0..layouts.len();
        let (known, effort_left) = (FxHashMap::default(), EFFORT);
        let mut search = Self { neighbours: &region.neighbours, layouts, known, effort_left };
        let cells = u64::MAX >> (MOST_CELLS - region.variables.len());
        let (wins, bit) = search.guess(all.clone(), cells, cells, 0)?;
        Some((region.variables[bit], wins as f64 / all.len() as f64))
    }

    #[inline]
    fn wins(&mut self, set: Range<usize>, mut closed: u64, floor: usize) -> Option<usize> {
        if set.len() <= floor.max(1) {
            return Some(set.len());
        }
        let layouts = &self.layouts[set.clone()];
        let (some, every) = layouts.iter().fold((0, u64::MAX), |(or, and), l| (or | l, and & l));
        let doubtful = some & !every;
        for safe in set_bits(closed & !some) {
            closed &= !(1 << safe);
            let around = self.neighbours[safe] & doubtful;
            let shown = (layouts[0] & around).count_ones();
            if around != 0 && layouts.iter().any(|layout| (layout & around).count_ones() != shown) {
                let parts = self.split(set, safe)?;
                return self.sum(&parts, closed, floor);
            }
        }
        if set.len() == 2 {
            return Some(1);
        }
        let key = layouts.iter().fold(0u64, |sum, &layout| sum.wrapping_add(scramble(layout)));
        match self.known.get(&key) {
            Some(&Known::Exactly(wins)) => return Some(wins),
            Some(&Known::AtMost(wins)) if wins <= floor => return Some(wins),
            _ => {}
        }
        let (wins, _) = self.guess(set, doubtful, closed, floor)?;
        self.known
            .insert(key, if wins > floor { Known::Exactly(wins) } else { Known::AtMost(wins) });
        Some(wins)
    }

    /// The wins of the best guess among `doubtful`, and its bit.
    #[inline]
    fn guess(
        &mut self,
        set: Range<usize>,
        doubtful: u64,
        closed: u64,
        floor: usize,
    ) -> Option<(usize, usize)> {
        let mut mines = [0u32; MOST_CELLS];
        for layout in &self.layouts[set.clone()] {
            set_bits(layout & doubtful).for_each(|bit| mines[bit] += 1);
        }
        let mut safest_first: SmallVec<[u32; MOST_CELLS]> =
            set_bits(doubtful).map(|bit| mines[bit] << 6 | bit as u32).collect();
        safest_first.sort_unstable();

        // Even if no cell tells anything, one layout is won.
        let mut best = (floor.max(1), *safest_first.first()? as usize % MOST_CELLS);
        for bit in safest_first.iter().map(|&entry| entry as usize % MOST_CELLS) {
            if set.len() - mines[bit] as usize <= best.0 {
                break;
            }
            let top = self.layouts.len();
            let parts = self.split(set.clone(), bit)?;
            if parts.len() > 1 {
                let wins = self.sum(&parts, closed & !(1 << bit), best.0)?;
                if wins > best.0 {
                    best = (wins, bit);
                }
            }
            self.layouts.truncate(top);
        }
        Some(best)
    }

    /// Stacks the layouts in which a cell is safe, in one set for each number that it shows.
    #[inline]
    fn split(&mut self, set: Range<usize>, bit: usize) -> Option<SmallVec<[Range<usize>; 9]>> {
        const MINE: usize = 9;
        self.effort_left = self.effort_left.checked_sub(set.len() + 8)?;
        let around = self.neighbours[bit];
        let shown = |layout: u64| {
            if layout >> bit & 1 == 1 { MINE } else { (layout & around).count_ones() as usize }
        };
        let mut places = [0; MINE + 1];
        self.layouts[set.clone()].iter().for_each(|&layout| places[shown(layout)] += 1);
        let mut parts = SmallVec::new();
        let mut end = self.layouts.len();
        for (number, place) in places.iter_mut().enumerate() {
            let part = end..end + *place;
            (*place, end) = (part.start, part.end);
            if number != MINE && !part.is_empty() {
                parts.push(part);
            }
        }
        self.layouts.resize(end, 0);
        for from in set {
            let place = &mut places[shown(self.layouts[from])];
            self.layouts[*place] = self.layouts[from];
            *place += 1;
        }
        Some(parts)
    }

    #[inline]
    fn sum(&mut self, parts: &[Range<usize>], closed: u64, floor: usize) -> Option<usize> {
        let mut at_most: usize = parts.iter().map(Range::len).sum();
        for part in parts {
            let others = at_most - part.len();
            at_most = others + self.wins(part.clone(), closed, floor.saturating_sub(others))?;
            if at_most <= floor {
                break;
            }
        }
        Some(at_most)
    }
}

/// Spreads a layout over all bits, so that the sum over a set names that set.
fn scramble(layout: u64) -> u64 {
    let fold = |word: u64| {
        let product = u128::from(word) * 0x9e37_79b9_7f4a_7c15;
        (product >> 64) as u64 ^ product as u64
    };
    fold(fold(layout ^ 0x2545_f491_4f6c_dd1d))
}
