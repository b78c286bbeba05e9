//! Following parents from a start to a goal, by labels and poses.

use std::hint::cold_path;

use crate::format::{Damage, Fault, Layer, TableFile, Towards};
use crate::space::{Mover, Outline};

/// Where a mover is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Place {
    pub label: u32,
    pub pose: u32,
}

/// One move of a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Played {
    pub kind: usize,
    pub hops: u32,
    pub to: Place,
}

/// A leap that has been read ahead: the label that it lands on, its kind, and the pose that it ends in.
#[derive(Clone, Copy, Default)]
struct Leap {
    label: u32,
    kind_and_pose: u32,
}

/// The rest of a shortest path. It allocates nothing.
///
/// Leaps are read up to `AHEAD` at a time, in a loop that does nothing else.
#[derive(Clone)]
pub(super) struct Trail<'a, const AHEAD: usize> {
    file: &'a TableFile,
    mover: &'a Mover,
    parents: Towards<'a>,
    /// Where the last move that was read lands.
    at: Place,
    pub goal: u32,
    /// No shortest path enters a node twice, so a forged table cannot hold a walk for ever.
    steps_left: u32,
    /// The next moves are `leaps[next..end]`.
    leaps: [Leap; AHEAD],
    next: usize,
    end: usize,
}

impl<'a, const AHEAD: usize> Trail<'a, AHEAD> {
    /// There must be a path.
    #[inline(always)]
    pub fn new(file: &'a TableFile, parents: Towards<'a>, at: Place, goal: u32) -> Self {
        let Outline::Board(board) = &file.contents.outline;
        let steps_left = file.contents.sites * file.contents.outline.poses();
        Self {
            file,
            mover: &board.mover,
            parents,
            at,
            goal,
            steps_left,
            leaps: [Leap::default(); AHEAD],
            next: 0,
            end: 0,
        }
    }

    /// The next move. After an error there is none.
    #[inline(always)]
    pub fn next(&mut self) -> Option<Result<Played, Damage>> {
        if self.next == self.end { self.read_on() } else { Some(Ok(self.next_leap())) }
    }

    /// The first move of a new trail, with no more read than that.
    pub fn first(self) -> Option<Result<Played, Damage>> {
        Trail::<1>::new(self.file, self.parents, self.at, self.goal).next()
    }

    #[inline(always)]
    fn next_leap(&mut self) -> Played {
        let Leap { label, kind_and_pose } = self.leaps[self.next % AHEAD];
        self.next += 1;
        Played { kind: kind_and_pose as usize % 256, hops: 1, to: Place { label, pose: kind_and_pose / 256 } }
    }

    #[inline(never)]
    fn read_on(&mut self) -> Option<Result<Played, Damage>> {
        if self.at.label == self.goal {
            return None;
        }
        let played = self.read_leaps().and_then(|other| match other {
            Some(kind) => self.slide(kind),
            None => Ok(self.next_leap()),
        });
        Some(played.map_err(|fault| {
            (self.at.label, self.end) = (self.goal, self.next);
            fault.on_a_path()
        }))
    }

    /// Reads leaps ahead. If the next move is no leap, returns its kind instead.
    #[inline(always)]
    fn read_leaps(&mut self) -> Result<Option<usize>, Fault> {
        let (mover, goal, leaps, end) = (self.mover, self.goal, &mut self.leaps, &mut self.end);
        let Place { mut label, mut pose } = self.at;
        let (mut count, mut repeatable, mut shift, mut kind_and_pose) = (0, usize::MAX, 0, 0);
        // The closure owns these, so that they can stay in registers.
        let last_kind = self.parents.follow(
            (label, pose),
            #[inline(always)]
            move |kind| {
                'step: {
                    // Paths mostly run straight. As a branch, this lets the processor guess that the move
                    // repeats and run ahead, where using `kind` directly would wait for each read in turn.
                    if kind == repeatable {
                        label = label.wrapping_add_signed(shift);
                    } else {
                        cold_path();
                        let Some(stride) = mover.stride(pose, kind).filter(|stride| !stride.slides) else {
                            break 'step;
                        };
                        (repeatable, shift) =
                            stride.repeated_shift.map_or((usize::MAX, 0), |shift| (kind, shift));
                        (label, pose) = (mover.hop(label, stride), stride.pose);
                        kind_and_pose = kind as u32 + 256 * pose;
                    }
                    leaps[count % AHEAD] = Leap { label, kind_and_pose };
                    count += 1;
                    if label != goal && count < AHEAD {
                        return Some((label, pose));
                    }
                }
                *end = count;
                None
            },
        )?;
        self.next = 0;
        self.steps_left = self.steps_left.checked_sub(self.end.max(1) as u32).ok_or(Damage::Walk)?;
        let Some(last) = self.leaps[..self.end].last() else { return Ok(Some(last_kind)) };
        self.at = Place { label: last.label, pose: last.kind_and_pose / 256 };
        Ok(None)
    }

    /// Only a slide's direction is stored. It ends at the first square that lowers the level by its cost.
    #[inline(never)]
    fn slide(&mut self, kind: usize) -> Result<Played, Fault> {
        let stride = self.mover.stride(self.at.pose, kind).ok_or(Damage::Id)?;
        let levels = self.file.towards(self.goal, Layer::Levels)?;
        let level = levels.value(self.at.label, self.at.pose)?;
        for hops in 1..=self.file.contents.sites {
            self.at.label = self.mover.hop(self.at.label, stride);
            if levels.value(self.at.label, self.at.pose)?
                == level.wrapping_sub(self.file.slide_step(kind, self.at.label)?)
            {
                return Ok(Played { kind, hops, to: self.at });
            }
        }
        Err(Damage::Walk.into())
    }
}
