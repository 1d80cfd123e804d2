% The shortest ruler on which no two pairs of marks are equally far apart.
include "all_different.mzn";
int: marks;
array[1..marks] of var 0..marks * marks: answer;
var 0..marks * marks: objective;
array[int] of var int: gaps = [answer[b] - answer[a] | a in 1..marks, b in a + 1..marks];
constraint answer[1] = 0 /\ answer[marks] = objective;
constraint forall(gap in gaps)(gap > 0) /\ gaps[1] < gaps[length(gaps)];
constraint all_different(gaps) :: bounds;
solve :: int_search(answer, input_order, indomain_min) minimize objective;
