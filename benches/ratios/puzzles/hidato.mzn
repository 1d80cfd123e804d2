% Number the cells so that consecutive numbers touch. The answer is each number's cell, and so is
% a clue unless it is 0.
include "all_different.mzn";
include "table.mzn";
array[int] of int: clues;
array[int] of int: moves;
array[int, int] of int: touching = array2d(1..length(moves) div 2, 1..2, moves);
array[index_set(clues)] of var index_set(clues): answer;
constraint forall(number in index_set(clues))(clues[number] = 0 \/ answer[number] = clues[number]);
constraint forall(number in 2..length(clues))(table([answer[number - 1], answer[number]], touching));
constraint all_different(answer) :: domain;
solve :: int_search(answer, dom_w_deg, indomain_min) satisfy;
