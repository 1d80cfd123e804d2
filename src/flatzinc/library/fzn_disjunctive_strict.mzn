include "fzn_disjunctive.mzn";

% Here even a task of no length may not lie inside another. A few tasks get the order of every
% pair spelt out, since learning does far better with orders than with times.
predicate fzn_disjunctive_strict(array[int] of var int: s, array[int] of var int: d) =
    fzn_disjunctive(s, d) /\
    forall(i, j in index_set(d) where i < j /\ (length(d) <= 30 \/ min(lb(d[i]), lb(d[j])) <= 0))(
        s[i] + d[i] <= s[j] \/ s[j] + d[j] <= s[i]);
