//! The constraints to be counted.

/// Yes-or-no variables, numbered from 0, under constraints on how many of them are true.
///
/// See the [module](super) for an example.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct System {
    variables: usize,
    total: Option<usize>,
    constraints: Vec<Constraint>,
    members: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Constraint {
    count: u32,
    start: usize,
    end: usize,
}

impl System {
    /// A system of this many variables, without constraints or a total.
    ///
    /// # Panics
    /// If there are 2<sup>31</sup> variables or more.
    pub fn new(variables: usize) -> Self {
        assert!(i32::try_from(variables).is_ok(), "too many variables: {variables}");
        Self { variables, ..Self::default() }
    }

    /// Requires that exactly `count` of `variables` are true. One named twice counts once.
    ///
    /// Constraints are numbered from 0 in the order of these calls.
    ///
    /// # Panics
    /// If a variable is not one of the system's.
    pub fn exactly(&mut self, count: usize, variables: impl IntoIterator<Item = usize>) {
        let start = self.members.len();
        for variable in variables {
            assert!(variable < self.variables, "no variable {variable} among {}", self.variables);
            self.members.push(variable as u32);
        }
        if !self.members[start..].is_sorted_by(|a, b| a < b) {
            let mut scope = self.members.split_off(start);
            scope.sort_unstable();
            scope.dedup();
            self.members.append(&mut scope);
        }
        let end = self.members.len();
        self.constraints.push(Constraint { count: count.min(end - start + 1) as u32, start, end });
    }

    /// Adds the constraint that `variable` has `value`.
    ///
    /// # Panics
    /// If the variable is not one of the system's.
    #[inline]
    pub fn fix(&mut self, variable: usize, value: bool) {
        self.exactly(usize::from(value), [variable]);
    }

    /// Sets how many of all the variables are true, or with `None` leaves that open.
    ///
    /// Unlike a constraint over every variable, a total keeps the components apart.
    pub fn set_total(&mut self, total: Option<usize>) {
        self.total = total;
    }

    /// Keeps only the first `constraints` constraints, which takes back a supposition.
    pub fn truncate(&mut self, constraints: usize) {
        if let Some(first) = self.constraints.get(constraints) {
            self.members.truncate(first.start);
            self.constraints.truncate(constraints);
        }
    }

    /// The number of variables.
    pub fn variable_count(&self) -> usize {
        self.variables
    }

    /// The number of constraints, the total aside.
    pub fn constraint_count(&self) -> usize {
        self.constraints.len()
    }

    /// What [`set_total`](Self::set_total) set.
    pub fn total(&self) -> Option<usize> {
        self.total
    }

    pub(super) fn count(&self, constraint: usize) -> u32 {
        self.constraints[constraint].count
    }

    pub(super) fn scope(&self, constraint: usize) -> &[u32] {
        let Constraint { start, end, .. } = self.constraints[constraint];
        &self.members[start..end]
    }

    /// Every constraint's scope, end to end.
    pub(super) fn members(&self) -> &[u32] {
        &self.members
    }

    /// The same variables and total under some of the constraints.
    pub(super) fn part(&self, constraints: impl IntoIterator<Item = usize>) -> Self {
        let mut part = Self { total: self.total, ..Self::new(self.variables) };
        for constraint in constraints {
            let scope = self.scope(constraint).iter().map(|&variable| variable as usize);
            part.exactly(self.count(constraint) as usize, scope);
        }
        part
    }
}
