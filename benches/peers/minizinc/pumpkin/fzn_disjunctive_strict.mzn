predicate pumpkin_disjunctive_strict(array[int] of var int: s, array[int] of int: d);
predicate fzn_disjunctive_strict(array[int] of var int: s, array[int] of var int: d) =
    pumpkin_disjunctive_strict(s, fix(d));
