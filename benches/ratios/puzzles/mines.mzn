% Place mines on the covered cells, so that each clue counts those around it.
array[int] of set of int: around;
array[int] of int: clues;
array[1..max(array_union(around))] of var 0..1: answer;
constraint forall(clue in index_set(clues))(sum(cell in around[clue])(answer[cell]) = clues[clue]);
solve :: int_search(answer, dom_w_deg, indomain_min) satisfy;
