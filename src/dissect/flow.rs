//! The least cut between two sets of units, by Dinic's maximum flow.

use super::units::Units;

const UNSEEN: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Source,
    Between,
    Sink,
}

struct Flow<'a> {
    units: &'a Units,
    roles: &'a [Role],
    /// What each seam can still carry.
    room: Vec<u32>,
    /// Each unit's hops from the sources, by seams with room.
    layers: Vec<u32>,
    /// Each unit's first seam that may still lead to a sink in this phase.
    next: Vec<usize>,
}

/// The least cuts nearest the sources and nearest the sinks, as whether each unit is on the sources' side. `None` once
/// their width is known to be one that `is_too_wide`.
pub(super) fn least_cuts(
    units: &Units,
    roles: &[Role],
    is_too_wide: impl Fn(u64) -> bool,
) -> Option<[Vec<bool>; 2]> {
    let room = units.seams.iter().map(|seam| seam.width).collect();
    let mut flow = Flow { units, roles, room, layers: Vec::new(), next: vec![0; units.len()] };
    let sources = flow.rim(Role::Source);
    let mut width = 0;
    while flow.lay_out(&sources, Role::Sink) {
        width += sources.iter().map(|&source| flow.push_from(source)).sum::<u64>();
        if is_too_wide(width) {
            return None;
        }
    }
    let near_sources = flow.side(Role::Source).collect();
    flow.lay_out(&flow.rim(Role::Sink), Role::Source);
    Some([near_sources, flow.side(Role::Sink).map(|is_of_sinks| !is_of_sinks).collect()])
}

impl Flow<'_> {
    /// The units of one role that have a seam with another's.
    fn rim(&self, role: Role) -> Vec<usize> {
        let borders = |unit| {
            self.units.seams[self.units.seam_range(unit)]
                .iter()
                .any(|seam| self.roles[seam.to as usize] != role)
        };
        (0..self.units.len()).filter(|&unit| self.roles[unit] == role && borders(unit)).collect()
    }

    /// Whether each unit has this role, or was reached by the last search.
    fn side(&self, role: Role) -> impl Iterator<Item = bool> {
        self.roles.iter().zip(&self.layers).map(move |(&own, &layer)| own == role || layer != UNSEEN)
    }

    /// Searches breadth-first from a rim: with the flow towards the sinks, or against it. Returns whether it `ends`.
    fn lay_out(&mut self, rim: &[usize], ends: Role) -> bool {
        self.layers.clear();
        self.layers.resize(self.units.len(), UNSEEN);
        rim.iter().for_each(|&unit| self.layers[unit] = 0);
        let (mut queue, mut head, mut has_ended) = (rim.to_vec(), 0, false);
        while let Some(&unit) = queue.get(head) {
            head += 1;
            self.next[unit] = self.units.seam_range(unit).start;
            for index in self.units.seam_range(unit) {
                let seam = self.units.seams[index];
                let to = seam.to as usize;
                if self.layers[to] != UNSEEN
                    || self.room[if ends == Role::Sink { index } else { seam.back as usize }] == 0
                {
                    continue;
                }
                has_ended |= self.roles[to] == ends;
                if self.roles[to] == Role::Between {
                    self.layers[to] = self.layers[unit] + 1;
                    queue.push(to);
                }
            }
        }
        has_ended
    }

    /// Fills every path from a source that goes down the layers to a sink. Returns what it added.
    fn push_from(&mut self, source: usize) -> u64 {
        let seams = &self.units.seams;
        let (mut path, mut pushed) = (Vec::<usize>::new(), 0);
        loop {
            let unit = path.last().map_or(source, |&index| seams[index].to as usize);
            if self.roles[unit] == Role::Sink {
                let (narrowest, amount) = (path.iter().map(|&index| self.room[index]).enumerate())
                    .min_by_key(|&(_, room)| room)
                    .unwrap_or_default();
                for &index in &path {
                    self.room[index] -= amount;
                    self.room[seams[index].back as usize] += amount;
                }
                pushed += u64::from(amount);
                path.truncate(narrowest);
                continue;
            }
            let leads_on = |&index: &usize| {
                let to = seams[index].to as usize;
                self.room[index] > 0
                    && (self.layers[to] == self.layers[unit] + 1 || self.roles[to] == Role::Sink)
            };
            match (self.next[unit]..self.units.seam_range(unit).end).find(leads_on) {
                Some(index) => {
                    self.next[unit] = index;
                    path.push(index);
                }
                None if path.pop().is_some() => self.layers[unit] = UNSEEN,
                None => return pushed,
            }
        }
    }
}
