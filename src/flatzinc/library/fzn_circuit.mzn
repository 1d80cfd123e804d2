% FlatZinc arrays start at 1, so the first node's number is passed along.
predicate statewalk_circuit(array[int] of var int: next, int: first);

predicate fzn_circuit(array[int] of var int: x) =
    if length(x) = 0 then true else statewalk_circuit(array1d(x), min(index_set(x))) endif;
