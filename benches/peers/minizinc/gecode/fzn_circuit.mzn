predicate gecode_circuit(int: first, array[int] of var int: x);
predicate fzn_circuit(array[int] of var int: x) = gecode_circuit(min(index_set(x)), x);
