//! Settling what single constraints decide, and merging variables that nothing tells apart.

use super::{System, refill};

/// The group of the open variables that no constraint names.
pub(super) const FREE: u32 = 0;

/// A system after the cheap deductions.
#[derive(Debug, Default)]
pub(super) struct Reduced {
    /// For each variable, its value if that is settled.
    pub(super) values: Vec<Option<bool>>,
    /// For each open variable, its group.
    pub(super) group_of: Vec<u32>,
    /// Splitting leaves some of these empty.
    pub(super) groups: Vec<Group>,
    /// For each constraint, what remains of it.
    pub(super) rests: Vec<Rest>,
    /// How many variables are settled as true.
    pub(super) trues: usize,
    /// The constraints on variable `v` are `watchers[starts[v]..starts[v + 1]]`.
    starts: Vec<u32>,
    watchers: Vec<u32>,
    pending: Vec<u32>,
}

/// Open variables that stand in the same constraints.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Group {
    pub(super) size: u32,
    /// The member that stands for all.
    pub(super) leader: u32,
    /// The last constraint that split this group, and the group that it split off.
    split: Option<(u32, u32)>,
}

/// A constraint needs `need` more true variables among its `open` ones.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rest {
    pub(super) need: u32,
    pub(super) open: u32,
}

impl Rest {
    fn decides(self) -> bool {
        self.open > 0 && (self.need == 0 || self.need == self.open)
    }
}

impl Reduced {
    /// Fails with a constraint that cannot be met.
    pub(super) fn load(&mut self, system: &System) -> Result<(), usize> {
        self.index(system);
        self.propagate(system)?;
        self.merge(system);
        Ok(())
    }

    pub(super) fn constraints_on(&self, variable: u32) -> &[u32] {
        let variable = variable as usize;
        &self.watchers[self.starts[variable] as usize..self.starts[variable + 1] as usize]
    }

    /// The groups that a constraint still covers.
    pub(super) fn groups_in(&self, scope: &[u32]) -> impl Iterator<Item = u32> {
        scope.iter().filter_map(|&variable| {
            let group = self.group_of[variable as usize];
            (group != FREE && self.groups[group as usize].leader == variable).then_some(group)
        })
    }

    pub(super) fn free(&self) -> usize {
        self.groups[FREE as usize].size as usize
    }

    fn index(&mut self, system: &System) {
        refill(&mut self.starts, system.variable_count() + 1, 0);
        for &variable in system.members() {
            self.starts[variable as usize] += 1;
        }
        let mut end = 0;
        for start in &mut self.starts {
            end += *start;
            *start = end;
        }
        self.watchers.resize(system.members().len(), 0);
        for constraint in 0..system.constraint_count() {
            for &variable in system.scope(constraint) {
                let start = &mut self.starts[variable as usize];
                *start -= 1;
                self.watchers[*start as usize] = constraint as u32;
            }
        }
    }

    fn propagate(&mut self, system: &System) -> Result<(), usize> {
        refill(&mut self.values, system.variable_count(), None);
        refill(&mut self.groups, 1, Group::default());
        self.groups[FREE as usize].size = system.variable_count() as u32;
        self.trues = 0;
        self.rests.clear();
        self.pending.clear();
        for constraint in 0..system.constraint_count() {
            let open = system.scope(constraint).len() as u32;
            let rest = Rest { need: system.count(constraint), open };
            if rest.need > open {
                return Err(constraint);
            } else if rest.decides() {
                self.pending.push(constraint as u32);
            }
            self.rests.push(rest);
        }
        while let Some(constraint) = self.pending.pop() {
            let value = self.rests[constraint as usize].need > 0;
            for &variable in system.scope(constraint as usize) {
                if self.values[variable as usize].is_none() {
                    self.settle(variable as usize, value)?;
                }
            }
        }
        Ok(())
    }

    fn settle(&mut self, variable: usize, value: bool) -> Result<(), usize> {
        self.values[variable] = Some(value);
        self.trues += usize::from(value);
        self.groups[FREE as usize].size -= 1;
        for at in self.starts[variable]..self.starts[variable + 1] {
            let constraint = self.watchers[at as usize];
            let rest = &mut self.rests[constraint as usize];
            if rest.need == if value { 0 } else { rest.open } {
                return Err(constraint as usize);
            }
            let was_pending = rest.decides();
            *rest = Rest { need: rest.need - u32::from(value), open: rest.open - 1 };
            if rest.decides() && !was_pending {
                self.pending.push(constraint);
            }
        }
        Ok(())
    }

    /// Starts from one group, and lets each constraint split off the members that it covers.
    fn merge(&mut self, system: &System) {
        refill(&mut self.group_of, system.variable_count(), FREE);
        for (constraint, _) in (0..).zip(&self.rests).filter(|(_, rest)| rest.open > 0) {
            for &variable in system.scope(constraint as usize) {
                if self.values[variable as usize].is_some() {
                    continue;
                }
                let old = self.group_of[variable as usize] as usize;
                let new = match self.groups[old].split {
                    Some((splitter, new)) if splitter == constraint => new,
                    _ => {
                        let new = self.groups.len() as u32;
                        self.groups[old].split = Some((constraint, new));
                        self.groups.push(Group::default());
                        new
                    }
                };
                self.groups[old].size -= 1;
                self.groups[new as usize].size += 1;
                self.group_of[variable as usize] = new;
            }
        }
        for &variable in system.members() {
            self.groups[self.group_of[variable as usize] as usize].leader = variable;
        }
    }
}
