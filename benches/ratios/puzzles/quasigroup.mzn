% Fill the holes, written 0, of a Latin square.
include "all_different.mzn";
int: side;
array[int] of int: clues;
array[0..side * side - 1] of var 1..side: answer;
constraint forall(cell in index_set(answer) where clues[cell + 1] != 0)(answer[cell] = clues[cell + 1]);
constraint forall(line in 0..side - 1)(
    all_different([answer[line * side + at] | at in 0..side - 1]) :: domain /\
    all_different([answer[at * side + line] | at in 0..side - 1]) :: domain);
solve :: int_search(answer, dom_w_deg, indomain_min) satisfy;
