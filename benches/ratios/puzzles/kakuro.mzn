% The digits of a run differ, and add up to its clue.
include "all_different.mzn";
array[int] of set of int: runs;
array[int] of int: clues;
array[1..max(array_union(runs))] of var 1..9: answer;
constraint forall(run in index_set(runs))(
    let { array[int] of var int: digits = [answer[cell] | cell in runs[run]] }
    in all_different(digits) :: domain /\ sum(digits) = clues[run]);
solve :: int_search(answer, dom_w_deg, indomain_min) satisfy;
