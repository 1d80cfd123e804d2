% One loop, which leads from each corner to the next. A clue counts its edges round a cell, which
% is named by its top left corner.
include "subcircuit.mzn";
int: side;
array[int] of set of int: reach;
array[int] of int: cells;
array[int] of int: clues;
array[index_set(reach)] of var index_set(reach): answer;
function var int: edge(int: a, int: b) = (answer[a] = b) + (answer[b] = a);
constraint forall(a in index_set(reach))(
    answer[a] in reach[a] union {a} /\ forall(b in reach[a] where a < b)(edge(a, b) < 2));
constraint forall(clue in index_set(clues))(
    let { array[int] of int: ring = [cells[clue] + step | step in [0, 1, side + 1, side, 0]] }
    in sum(at in 1..4)(edge(ring[at], ring[at + 1])) = clues[clue]);
constraint subcircuit(answer);
solve :: int_search(answer, dom_w_deg, indomain_min) satisfy;
