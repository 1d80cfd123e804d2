% The chosen nodes form one region. Edge e joins the nodes at positions from[e] and to[e].
predicate statewalk_connected(
    array[int] of var bool: chosen, array[int] of int: from, array[int] of int: to);

% An edge that may be left out becomes a node between its ends.
predicate fzn_connected(
    array[int] of $$N: from, array[int] of $$N: to,
    array[$$N] of var bool: ns, array[int] of var bool: es
) = exists(ns) /\
    forall(e in index_set(es))(es[e] -> ns[from[e]] /\ ns[to[e]]) /\
    statewalk_connected(
        array1d(ns) ++ array1d(es),
        [node - min(index_set(ns)) + 1 | node in array1d(from) ++ array1d(to)],
        [length(ns) + e | side in 1..2, e in 1..length(es)]);
