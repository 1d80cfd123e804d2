predicate pumpkin_bool_xor_reif(var bool: a, var bool: b, var bool: r);
predicate bool_xor(var bool: a, var bool: b, var bool: r) = pumpkin_bool_xor_reif(a, b, r);
