% `next` has a row for each state and a column for each symbol. State 0 rejects.
predicate statewalk_regular(
    array[int] of var int: x, int: first_symbol, int: symbols, array[int] of int: next,
    int: start, set of int: accepting);

predicate fzn_regular(
    array[int] of var int: x, int: Q, int: S, array[int, int] of int: d, int: q0, set of int: F
) = statewalk_regular(array1d(x), 1, S, array1d(d), q0, F);
