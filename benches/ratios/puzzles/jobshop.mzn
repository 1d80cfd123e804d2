% The tasks of each job follow one another, and a machine does one at a time. The answer is their
% starts, job by job.
include "disjunctive.mzn";
array[int] of int: machines;
array[int] of int: durations;
set of int: tasks = index_set(machines);
array[tasks] of var 0..sum(durations): answer;
var 0..sum(durations): objective;
function var int: end(int: task) = answer[task] + durations[task];
constraint forall(task in tasks)(
    end(task) <= if task mod max(machines) = 0 then objective else answer[task + 1] endif);
constraint forall(machine in 1..max(machines))(
    let { array[int] of int: own = [task | task in tasks where machines[task] = machine] }
    in disjunctive([answer[task] | task in own], [durations[task] | task in own]));
array[int] of int: pairs =
    [task | a, b in tasks where a < b /\ machines[a] = machines[b], task in [a, b]];
array[1..length(pairs) div 2] of var bool: order :: no_output;
constraint forall(pair in index_set(order))(
    let { int: a = pairs[2 * pair - 1]; int: b = pairs[2 * pair] }
    in (order[pair] <-> end(a) <= answer[b]) /\ (not order[pair] <-> end(b) <= answer[a]));
solve :: seq_search([
    bool_search(order, dom_w_deg, indomain_max),
    int_search(answer ++ [objective], input_order, indomain_min),
]) minimize objective;
