//! Following parents from a start to a goal, by labels and poses.

use std::hint::cold_path;

use crate::format::{Damage, Fault, Layer, TableFile, Towards};
use crate::space::{AnyStep, Mover};

/// The rest of a shortest path. It allocates nothing.
#[derive(Clone)]
pub(in crate::table) struct Trail<'a> {
    file: &'a TableFile,
    mover: &'a Mover,
    parents: Towards<'a>,
    label: u32,
    pose: u32,
    goal: u32,
    /// No shortest path enters a node twice, so a forged table cannot hold a walk for ever.
    steps_left: u32,
}

/// Why a run of leaps ended.
#[derive(Clone, Copy, PartialEq)]
enum Stop {
    /// It has reached the goal's square, or is out of steps.
    ToCheck,
    NotALeap,
    NoMoreWanted,
}

impl<'a> Trail<'a> {
    /// There must be a path from `state`.
    #[inline(always)]
    pub fn new(file: &'a TableFile, parents: Towards<'a>, state: u32, goal: u32) -> Self {
        let (label, pose) = file.numbering.split(state);
        let steps_left = file.contents.sites * file.numbering.headings();
        Self { file, mover: file.contents.outline.mover(), parents, label, pose, goal, steps_left }
    }

    /// Hands over moves until `take` returns false. Returns whether the path has ended.
    #[inline(always)]
    pub fn run(&mut self, mut take: impl FnMut(AnyStep) -> bool) -> Result<bool, Damage> {
        let mut run = || {
            while self.label != self.goal || !self.has_arrived()? {
                if self.steps_left == 0 {
                    return Err(Damage::Walk.into());
                }
                let goes_on = match self.leaps(&mut take)? {
                    (Stop::NotALeap, kind) => take(self.slide_or_link(kind)?),
                    (stop, _) => stop == Stop::ToCheck,
                };
                if !goes_on {
                    return Ok(false);
                }
            }
            Ok(true)
        };
        run().map_err(Fault::on_a_path)
    }

    /// The next move, with no more read than that.
    pub fn first(mut self) -> Result<Option<AnyStep>, Damage> {
        let mut first = None;
        self.run(|step| first.replace(step).is_some())?;
        Ok(first)
    }

    /// With negative costs, it can pay to leave the goal's square and come back in another heading.
    #[inline]
    fn has_arrived(&self) -> Result<bool, Fault> {
        Ok(self.file.numbering.headings() == 1 || self.file.level(self.label, self.pose, self.goal)? == 0)
    }

    /// Follows leaps, in a loop that does nothing else. Returns the last kind of move that it read.
    #[inline(always)]
    fn leaps(&mut self, take: &mut impl FnMut(AnyStep) -> bool) -> Result<(Stop, usize), Fault> {
        let Self { mover, goal, mut label, mut pose, mut steps_left, .. } = *self;
        let numbering = self.file.numbering;
        let mut stop = Stop::ToCheck;
        let ends = (&mut self.label, &mut self.pose, &mut self.steps_left, &mut stop);
        // The move that can be made again as it is, and what it adds to a label and to a state.
        let mut repeatable = usize::MAX;
        let mut shift = 0;
        let mut state_shift = 0;
        let mut state = 0u32;
        // The closure owns these, so that they can stay in registers.
        let last_kind = self.parents.follow(
            (label, pose),
            #[inline(always)]
            move |kind| {
                *ends.3 = 'step: {
                    // Paths mostly run straight. As a branch, this lets the processor guess that the move
                    // repeats and run ahead, where using `kind` directly would wait for each read in turn.
                    if kind == repeatable {
                        label = label.wrapping_add_signed(shift);
                        state = state.wrapping_add(state_shift);
                    } else {
                        cold_path();
                        let Some(stride) = mover.stride(pose, kind).filter(|stride| !stride.slides) else {
                            break 'step Stop::NotALeap;
                        };
                        (repeatable, shift) =
                            stride.repeated_shift.map_or((usize::MAX, 0), |shift| (kind, shift));
                        (label, pose) = (mover.hop(label, stride), stride.pose);
                        (state, state_shift) =
                            (numbering.state(label, pose), numbering.state(shift.cast_unsigned(), 0));
                    }
                    if !take(AnyStep { index: kind as u32, hops: 1, to: state }) {
                        break 'step Stop::NoMoreWanted;
                    }
                    if label == goal {
                        break 'step Stop::ToCheck;
                    }
                    steps_left -= 1;
                    if steps_left != 0 {
                        return Some((label, pose));
                    }
                    Stop::ToCheck
                };
                // The last step is counted only here, which keeps the loop short.
                (*ends.0, *ends.1, *ends.2) =
                    (label, pose, steps_left.saturating_sub((*ends.3 != Stop::NotALeap).into()));
                None
            },
        )?;
        Ok((stop, last_kind))
    }

    #[inline(never)]
    fn slide_or_link(&mut self, kind: usize) -> Result<AnyStep, Fault> {
        self.steps_left -= 1;
        let hops = match kind.checked_sub(self.mover.kinds()) {
            Some(edge) => {
                self.label = self.file.edge_end(self.label, edge)?;
                1
            }
            None => self.slide(kind)?,
        };
        Ok(AnyStep { index: kind as u32, hops, to: self.file.numbering.state(self.label, self.pose) })
    }

    /// Only a slide's direction is stored. It ends at the first square that lowers the level by its cost.
    fn slide(&mut self, kind: usize) -> Result<u32, Fault> {
        let stride = self.mover.stride(self.pose, kind).ok_or(Damage::Id)?;
        let levels = self.file.towards(self.goal, Layer::Levels)?;
        let level = levels.value(self.label, self.pose)?;
        for hops in 1..=self.file.contents.sites {
            self.label = self.mover.hop(self.label, stride);
            if levels.value(self.label, self.pose)?
                == level.wrapping_sub(self.file.slide_step(kind, self.label)?)
            {
                return Ok(hops);
            }
        }
        Err(Damage::Walk.into())
    }
}
