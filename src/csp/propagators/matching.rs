//! Domain consistency for all-different, by Régin's method.
//!
//! Give each variable a value of its own. Another variable may take that value only if the owner
//! can move on, by a chain of such moves that ends at a free value or at the taker's old one. So
//! in the graph of "may take the value of", with one more node for all free values, an edge is
//! usable exactly when it lies on a cycle.

use crate::csp::{Conflict, Store, Var};

const NONE: usize = usize::MAX;

pub(super) fn propagate(
    scope: &[Var],
    offset: impl Fn(usize) -> i64,
    store: &mut Store,
) -> Result<(), Conflict> {
    // A variable with more values than there are variables can always step aside, so it stays out
    // of the graph, however large it is.
    let (tight, loose): (Vec<usize>, Vec<usize>) =
        (0..scope.len()).partition(|&at| store.size(scope[at]) <= scope.len() as u64);
    let offset = &offset;
    let sums = |at: usize| store.values(scope[at]).map(move |value| value + offset(at));
    let mut values: Vec<i64> = tight.iter().flat_map(|&at| sums(at)).collect();
    values.sort_unstable();
    values.dedup();
    let number = |sum| values.partition_point(|&value| value < sum);
    let options: Vec<Vec<usize>> = tight.iter().map(|&at| sums(at).map(number).collect()).collect();

    let owners = match_all(&options, values.len()).ok_or(Conflict)?;
    let free = tight.len();
    let node = |value: usize| owners[value].min(free);
    let mut edges: Vec<Vec<usize>> =
        options.iter().map(|options| options.iter().copied().map(node).collect()).collect();
    edges.push((0..free).collect());
    let component = strong_components(&edges);

    for (taker, &at) in tight.iter().enumerate() {
        for &value in &options[taker] {
            if component[node(value)] != component[taker] {
                store.remove(scope[at], values[value] - offset(at))?;
            }
        }
    }
    for value in (0..values.len()).filter(|&value| component[node(value)] != component[free]) {
        loose.iter().try_for_each(|&at| store.remove(scope[at], values[value] - offset(at)))?;
    }
    Ok(())
}

/// The variable that owns each value, or `NONE`, in a matching that serves every variable.
fn match_all(options: &[Vec<usize>], values: usize) -> Option<Vec<usize>> {
    let (mut owners, mut held) = (vec![NONE; values], vec![NONE; options.len()]);
    // For each value: the latest search that reached it, and from which variable.
    let mut reached = vec![(NONE, NONE); values];
    for root in 0..options.len() {
        let (mut queue, mut next) = (vec![root], 0);
        let mut value = 'search: loop {
            let var = *queue.get(next)?;
            next += 1;
            for &value in &options[var] {
                if reached[value].0 != root {
                    reached[value] = (root, var);
                    match owners[value] {
                        NONE => break 'search value,
                        owner => queue.push(owner),
                    }
                }
            }
        };
        while value != NONE {
            let var = reached[value].1;
            owners[value] = var;
            value = std::mem::replace(&mut held[var], value);
        }
    }
    Some(owners)
}

/// A label for each node, shared by those that reach each other (Kosaraju's two passes).
fn strong_components(edges: &[Vec<usize>]) -> Vec<usize> {
    let (mut seen, mut finished) = (vec![false; edges.len()], Vec::new());
    let mut sources = vec![Vec::new(); edges.len()];
    for root in 0..edges.len() {
        if std::mem::replace(&mut seen[root], true) {
            continue;
        }
        let mut path = vec![(root, edges[root].iter())];
        while let Some((node, targets)) = path.last_mut() {
            if let Some(&target) = targets.next() {
                sources[target].push(*node);
                if !std::mem::replace(&mut seen[target], true) {
                    path.push((target, edges[target].iter()));
                }
            } else {
                finished.push(*node);
                path.pop();
            }
        }
    }
    let mut labels = vec![NONE; edges.len()];
    for &root in finished.iter().rev() {
        let mut stack = vec![root];
        while let Some(node) = stack.pop() {
            if labels[node] == NONE {
                labels[node] = root;
                stack.extend(&sources[node]);
            }
        }
    }
    labels
}
