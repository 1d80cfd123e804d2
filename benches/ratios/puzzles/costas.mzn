% A permutation in which no two pairs of points are joined by the same vector.
include "all_different.mzn";
int: side;
array[1..side] of var 1..side: answer;
constraint all_different(answer);
constraint forall(shift in 1..side - 2)(
    all_different([answer[at + shift] - answer[at] | at in 1..side - shift]));
solve :: int_search(answer, input_order, indomain_min) satisfy;
