//! The types that batches of distances are written as.

use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::graph::{Level, Scale, UNREACHABLE};

/// A type for distances in bulk: an integer or a float.
///
/// A float takes the nearest value. An integer takes only a whole distance below its maximum, and any
/// other is an error, so none is ever cut short.
///
/// ```
/// use tablewalk::{Cost, Number};
///
/// assert_eq!((u8::from_cost(Cost::from(7)), u8::from_cost(Cost::from(255))), (Some(7), None));
/// assert_eq!((u16::NO_PATH, f32::NO_PATH), (u16::MAX, f32::INFINITY));
/// ```
pub trait Number: Copy + PartialOrd + Send {
    /// What stands for no path, or a wall: the maximum, or infinity.
    const NO_PATH: Self;

    /// A distance, if this type holds it.
    fn from_cost(distance: Cost) -> Option<Self>;

    /// Room for a matrix. One that memory cannot hold is refused before it is allocated.
    fn buffer(rows: usize, cols: usize) -> Result<Vec<Self>> {
        let cells = (rows as u64).saturating_mul(cols as u64);
        crate::memory::filled(cells, Self::NO_PATH, FEWER)
    }

    /// Just the refusal, for a caller that allocates.
    #[doc(hidden)]
    fn check_room(rows: usize, cols: usize) -> Result<()> {
        crate::memory::check_with(
            (rows as u64).saturating_mul(cols as u64).saturating_mul(size_of::<Self>() as u64),
            FEWER,
        )
    }
}

const FEWER: &str = "ask for fewer starts or goals, or a narrower type";

macro_rules! integers {
    ($($kind:ty),*) => {$(
        impl Number for $kind {
            const NO_PATH: Self = Self::MAX;

            #[inline(always)]
            fn from_cost(distance: Cost) -> Option<Self> {
                Self::try_from(distance.to_integer()?).ok().filter(|&value| value != Self::MAX)
            }
        }
    )*};
}

integers!(u8, u16, u32, u64, i8, i16, i32, i64);

impl Number for f32 {
    const NO_PATH: Self = Self::INFINITY;

    #[inline(always)]
    fn from_cost(distance: Cost) -> Option<Self> {
        Some(distance.to_f64() as Self)
    }
}

impl Number for f64 {
    const NO_PATH: Self = Self::INFINITY;

    #[inline(always)]
    fn from_cost(distance: Cost) -> Option<Self> {
        Some(distance.to_f64())
    }
}

/// Turns levels into numbers, and remembers one that did not fit, so that a loop need not stop for it.
pub(super) struct Converter {
    scale: Scale,
    is_plain: bool,
    misfit: Option<Level>,
}

impl Converter {
    pub fn new(scale: Scale) -> Self {
        Self { scale, is_plain: scale.is_plain(), misfit: None }
    }

    #[inline(always)]
    pub fn convert<T: Number>(&mut self, level: Level) -> T {
        if level == UNREACHABLE {
            return T::NO_PATH;
        }
        let number = match self.is_plain {
            true => T::from_cost(level.into()),
            false => self.scale.unit.times(self.scale.units(level)).and_then(T::from_cost),
        };
        number.unwrap_or_else(|| {
            std::hint::cold_path();
            self.misfit = Some(level);
            T::NO_PATH
        })
    }

    pub fn finish<T>(self) -> Result<()> {
        let Some(distance) = self.misfit.map(|level| self.scale.distance(level)).transpose()?.flatten()
        else {
            return Ok(());
        };
        Err(misfit::<T>(distance))
    }
}

pub(super) fn number<T: Number>(distance: Option<Cost>) -> Result<T> {
    distance.map_or(Ok(T::NO_PATH), |distance| T::from_cost(distance).ok_or_else(|| misfit::<T>(distance)))
}

pub(super) fn fill<T: Number>(
    out: &mut [T],
    distances: impl IntoIterator<Item = Option<Cost>>,
) -> Result<()> {
    out.iter_mut().zip(distances).try_for_each(|(slot, distance)| number(distance).map(|found| *slot = found))
}

fn misfit<T>(distance: Cost) -> Error {
    let problem = format!("it cannot hold the distance {distance}; use a wider type, or a float");
    Error::invalid("type for distances", std::any::type_name::<T>(), problem)
}
