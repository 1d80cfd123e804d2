% Paint cells (2) or leave them (1). Each row, and then each column, has its shortest pattern:
% its blocks with one gap between them and at each end. Any gap may widen, and the outer two vanish.
include "regular.mzn";
int: side;
array[int] of int: patterns;
array[int] of int: ends;
array[1..side, 1..side] of var 1..2: answer;
constraint forall(line in 1..2 * side)(
    let {
        array[int] of int: pattern = [patterns[at] | at in ends[line] + 1..ends[line + 1]];
        int: states = length(pattern);
        array[int, int] of int: next = array2d(1..states, 1..2, [
            if state < states /\ pattern[state + 1] = colour then state + 1
            else state * (colour = 1 /\ pattern[state] = 1) endif
            | state in 1..states, colour in 1..2]);
    } in regular(
        if line <= side then answer[line, ..] else answer[.., line - side] endif,
        states, 2, next, 1, {states, max(states - 1, 1)}));
solve :: int_search(answer, dom_w_deg, indomain_min) satisfy;
