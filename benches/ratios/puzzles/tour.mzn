% A closed tour, which leads from each square to one within its reach.
include "circuit.mzn";
array[int] of set of int: reach;
array[index_set(reach)] of var index_set(reach): answer;
constraint circuit(answer) /\ forall(square in index_set(reach))(answer[square] in reach[square]);
solve :: int_search(answer, first_fail, indomain_min) satisfy;
