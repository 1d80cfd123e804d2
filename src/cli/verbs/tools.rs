//! The verbs that stand beside the puzzles: `engines`, `report` and `completions`.

use clap_complete::Shell;

use super::report;
use crate::Guarantee;
use crate::cli::{Arg, Call, Failure, Reply, Verb, models};
use crate::compare::{CATALOG, Preset};

#[inline]
pub(super) fn all() -> Vec<Verb> {
    let shells = &["bash", "elvish", "fish", "powershell", "zsh"];
    vec![
        Verb::new("engines", "Lists the engines and what each promises", engines),
        report::verb(),
        Verb::new("completions", "Prints a script that completes commands in a shell", completions)
            .arg(Arg::positional("shell", "The shell").choices(shells))
            .example("bash"),
    ]
}

fn engines(call: &Call) -> Result<(), Failure> {
    let built_in =
        CATALOG.iter().map(|&(name, _, preset)| (name, preset.guarantee(), about(preset)));
    let mut rows: Vec<(&str, Guarantee, &str)> = built_in.collect();
    rows.extend(models::ENGINES.map(|(name, about)| (name, Guarantee::AnySolution, about)));
    for guest in &call.guests {
        if rows.iter().all(|&(name, ..)| name != guest.name) {
            rows.push((&guest.name, guest.guarantee, "Added by this program"));
        }
    }
    let name_width = rows.iter().map(|row| row.0.len()).max().unwrap_or(0);
    let promise_width = rows.iter().map(|row| row.1.to_string().len()).max().unwrap_or(0);
    rows.into_iter().try_for_each(|(name, guarantee, about)| {
        let promise = guarantee.to_string();
        let mut reply = Reply::new();
        reply.text(format_args!("{name:name_width$}  {promise:promise_width$}  {about}"));
        call.reply(reply.field("engine", name).field("guarantee", promise).field("about", about))
    })
}

fn about(preset: Preset) -> &'static str {
    match preset {
        Preset::Bfs => "Breadth first",
        Preset::IdaStar { .. } => "Depth first under a rising cost bound; takes :textbook",
        Preset::Backtracking => "Depth first; for constraint puzzles",
        Preset::Dijkstra => "Cheapest first, without a heuristic",
        Preset::AStar(_) => "Best first, by cost plus estimate; takes :newest or :oldest",
        Preset::WeightedAStar(_) => "A* that trusts the estimate more; takes :WEIGHT",
        Preset::AnytimeAStar(_) => "Better and better solutions; takes :WEIGHT",
        Preset::Focal(_) => "Nearest to a goal among the cheap enough; takes :WEIGHT",
        Preset::Greedy => "Best first, by the estimate alone",
        Preset::Beam(_) => "Keeps the best of each level; takes :WIDTH",
        Preset::CompleteBeam => "Beams of doubling width: better solutions, then a proof",
        Preset::Iddfs => "Depth first under a rising depth bound",
        Preset::Rbfs => "Best first, in memory that grows only with the depth",
        Preset::BranchAndBound => "Depth first, pruned by the best so far",
        Preset::BidirectionalBfs => "Breadth first from both ends",
        Preset::BidirectionalAStar => "A* from both ends",
        Preset::BaeStar => "From both ends; needs heuristics that are consistent both ways",
        Preset::Peer(_) => "From the pathfinding crate",
    }
}

#[inline]
fn completions(call: &Call) -> Result<(), Failure> {
    let shell: Shell = call.required("shell")?.text().parse()?;
    let (mut grammar, mut script) = (call.grammar.clone(), Vec::new());
    clap_complete::generate(shell, &mut grammar, call.grammar.get_name(), &mut script);
    call.print(script)
}
