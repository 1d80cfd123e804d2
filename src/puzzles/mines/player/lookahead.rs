//! Choosing a guess by what each number that it might show would leave for the next move.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::Motive;
use super::survey::{ROUNDING, Survey};
use crate::Stop;
use crate::components::Odds;

/// A cell is looked at if its safety is at least this share of the best.
const SHORTLIST: f64 = 0.9;
/// What a safe cell to open next is worth, beyond being safe.
const PROGRESS: f64 = 0.052;
/// The weight of the second safest cell in the risk of the next move, since a choice is worth having.
const RUNNER_UP: f64 = 0.2;
/// How much of a loss that a 50/50 would bring anyway is forgiven.
const FORGIVEN: f64 = 0.9;

/// What a guess leads to, weighted by probability over the numbers that it may show.
#[derive(Clone, Copy, Default)]
struct Prospects {
    worth: f64,
    survival: f64,
    progress: f64,
}

/// The best guess, given the share of layouts that each cell's 50/50s would lose in any case.
#[inline]
pub(super) fn choose(survey: &mut Survey, lost_anyway: &[f64]) -> Result<(usize, Motive), Stop> {
    let credit: Vec<f64> = survey
        .variables()
        .map(|variable| 1.0 + FORGIVEN * lost_anyway[variable].min(survey.risk(variable)))
        .collect();
    let promise: Vec<f64> =
        survey.variables().map(|v| (1.0 - survey.risk(v)) * credit[v]).collect();
    let mut ranked: Vec<usize> = survey.variables().collect();
    ranked.sort_by(|&a, &b| {
        let by_neighbours = survey.neighbours[a].len().cmp(&survey.neighbours[b].len());
        promise[b].total_cmp(&promise[a]).then(by_neighbours)
    });

    let mut is_mute = vec![false; ranked.len()];
    let mut candidates: Vec<usize> = Vec::new();
    let mut kinds = FxHashSet::default();
    for &variable in &ranked {
        if candidates.first().is_some_and(|&first| promise[variable] < SHORTLIST * promise[first]) {
            break;
        }
        is_mute[variable] = tells_nothing(survey, variable)?;
        if !is_mute[variable] && kinds.insert(kind(survey, variable)) {
            candidates.push(variable);
        }
    }

    let safest = survey.variables().min_by(|&a, &b| survey.risk(a).total_cmp(&survey.risk(b)));
    let mut best = (safest.unwrap_or_default(), Motive::Safest);
    let mut record = 0.0;
    for variable in candidates {
        if survey.can_afford(9)
            && let Some(found) = prospects(survey, variable, &is_mute, record / credit[variable])?
        {
            record = found.worth * credit[variable] * (1.0 + ROUNDING);
            best = (
                variable,
                Motive::Lookahead { survival: found.survival, progress: found.progress },
            );
        }
    }
    Ok(best)
}

/// Cells off the frontier have equal prospects if they touch the same frontier cells and equally many
/// others.
#[inline]
fn kind(survey: &Survey, variable: usize) -> (usize, Option<usize>, SmallVec<[u32; 8]>) {
    let mut neighbours = survey.neighbours[variable].clone();
    let all = neighbours.len();
    neighbours.retain(|neighbour| survey.on_frontier[*neighbour as usize]);
    (all, survey.on_frontier[variable].then_some(variable), neighbours)
}

/// Whether the number that a cell would show is known already. Such a cell can wait until the end.
#[inline]
fn tells_nothing(survey: &mut Survey, variable: usize) -> Result<bool, Stop> {
    let neighbours = survey.neighbours[variable].clone();
    if !neighbours.iter().all(|&cell| survey.on_frontier[cell as usize]) || !survey.can_afford(50) {
        return Ok(false);
    }
    let Some((safety, odds)) = survey.suppose(|system| system.fix(variable, false))? else {
        return Ok(false);
    };
    let mean = mines_among(&neighbours, &odds);
    if (mean - mean.round()).abs() > ROUNDING {
        return Ok(false);
    }
    let shown = survey.suppose_opened(variable, mean.round() as usize)?;
    Ok(shown.is_some_and(|(chance, _)| chance >= safety * (1.0 - ROUNDING)))
}

fn mines_among(cells: &[u32], odds: &Odds) -> f64 {
    cells.iter().map(|&cell| odds.probabilities()[cell as usize]).sum()
}

/// The prospects of opening a cell, unless they are worth less than `floor`.
#[inline]
fn prospects(
    survey: &mut Survey,
    variable: usize,
    is_mute: &[bool],
    floor: f64,
) -> Result<Option<Prospects>, Stop> {
    // The likeliest numbers come first, so that a poor cell is dropped early.
    let mean = mines_among(&survey.neighbours[variable], &survey.odds);
    let mut numbers: SmallVec<[usize; 9]> = (0..=survey.neighbours[variable].len()).collect();
    numbers.sort_by(|&a, &b| (a as f64 - mean).abs().total_cmp(&(b as f64 - mean).abs()));

    let mut sum = Prospects::default();
    let mut unseen = 1.0 - survey.risk(variable);
    for mines in numbers {
        if unseen < ROUNDING || sum.worth + unseen * (1.0 + PROGRESS) <= floor {
            break;
        }
        if let Some((chance, odds)) = survey.suppose_opened(variable, mines)? {
            let next = next_move(survey, &odds, variable, is_mute);
            sum.worth += chance * next.worth;
            sum.survival += chance * next.survival;
            sum.progress += chance * next.progress;
            unseen -= chance;
        }
    }
    Ok((sum.worth > floor).then_some(sum))
}

/// The prospects after `opened` has shown a number that leads to these odds.
fn next_move(survey: &Survey, odds: &Odds, opened: usize, is_mute: &[bool]) -> Prospects {
    let can_tell = |variable: usize| {
        let is_in_doubt = |&cell: &u32| odds.certain(cell as usize).is_none();
        variable != opened
            && !is_mute[variable]
            && survey.neighbours[variable].iter().any(is_in_doubt)
    };
    let (mut safe, mut least, mut second) = (0, 1.0, 1.0);
    for (variable, &risk) in odds.probabilities().iter().enumerate() {
        if (risk < second || risk <= 0.0) && can_tell(variable) {
            safe += i32::from(risk <= 0.0);
            (least, second) = (risk.min(least), risk.max(least));
        }
    }
    if safe > 0 || odds.count() < 1.5 {
        let worth = 1.0 + PROGRESS;
        return Prospects { worth, survival: 1.0, progress: 1.0 };
    }
    // A blind pick of one layout is always on offer.
    let blind = odds.count().recip();
    let worth = 1.0 - (least + RUNNER_UP * (second - least));
    Prospects { worth: worth.max(blind), survival: (1.0 - least).max(blind), progress: 0.0 }
}
