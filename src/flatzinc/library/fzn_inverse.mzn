% FlatZinc arrays start at 1, so each array's first index is passed along.
predicate statewalk_inverse(
    array[int] of var int: f, int: f_first, array[int] of var int: g, int: g_first);

predicate fzn_inverse(array[int] of var int: f, array[int] of var int: invf) =
    if length(f) = 0 \/ length(f) != length(invf) then
        length(f) = length(invf)
    else
        statewalk_inverse(array1d(f), min(index_set(f)), array1d(invf), min(index_set(invf)))
    endif;
