% Four colours, for a graph given as the two ends of each edge in turn.
array[int] of int: ends;
array[1..max(ends)] of var 1..4: answer;
constraint forall(edge in 1..length(ends) div 2)(answer[ends[2 * edge - 1]] != answer[ends[2 * edge]]);
solve :: int_search(answer, dom_w_deg, indomain_min) satisfy;
