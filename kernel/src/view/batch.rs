//! Transforming many points, vectors or normals at once.

use super::bounds::Extremes;
use super::number::{Numbers, Single, Wide};
use super::simd::{HAS_LANES, vectorised};
use super::{Coords, CoordsMut, Indices, IndicesMut, Real, Scalar};
use crate::math::{Bounds, Transform};
use crate::{Error, Result};
use core::marker::PhantomData;
use core::ops::Range;
use fearless_simd::prelude::*;
use glam::{DAffine3, DVec3};

/// Elements to read, and where to write them: the same place, or another.
///
/// From `f32` to `f32` a batch computes in `f32`, and otherwise in `f64`. The bits do not depend on
/// the strides or the processor. It is plain arithmetic: an element that is NaN stays NaN.
///
/// ```
/// use hewn_kernel::math::{Transform, Vector};
/// use hewn_kernel::view::{Batch, CoordsMut};
///
/// let mut points = [[0.0f32, 0.0, 0.0], [1.0, 2.0, 3.0]];
/// let lift = Transform::translate(Vector::Z)?;
/// let bounds = Batch::in_place(CoordsMut::new(&mut points)).transform_points_with_bounds(&lift);
/// assert_eq!(points[1], [1.0, 2.0, 4.0]);
/// assert_eq!(bounds.min.0.z, 1.0);
/// # Ok::<(), hewn_kernel::Error>(())
/// ```
#[derive(Debug)]
pub struct Batch<'a> {
    from: Coords<'a>,
    to: CoordsMut<'a>,
}

// What a pass does. It is a constant so that each loop holds only its own work.
const VECTORS: u8 = 0;
const NORMALS: u8 = 1;
const POINTS: u8 = 2;
const BOUNDED_POINTS: u8 = 3;

impl<'a> Batch<'a> {
    /// Reads `from` and writes the first elements of `to`.
    #[inline]
    pub fn new(from: Coords<'a>, to: CoordsMut<'a>) -> Result<Self> {
        if to.view().len() < from.len() {
            return Err(Error::buffer_too_small("output", from.len()));
        }
        Ok(Self { from, to })
    }

    /// Overwrites each element with its result.
    #[inline]
    pub fn in_place(elements: CoordsMut<'a>) -> Self {
        Self { from: elements.0, to: elements }
    }

    /// Transforms the elements as points.
    pub fn transform_points(mut self, transform: &Transform) {
        self.pass::<POINTS>(transform.affine());
    }

    /// Transforms the elements as points, and bounds the results, as stored, in the same pass.
    /// The box leaves out coordinates that are NaN.
    pub fn transform_points_with_bounds(mut self, transform: &Transform) -> Bounds {
        self.pass::<BOUNDED_POINTS>(transform.affine())
    }

    /// Transforms the elements as vectors, which translation leaves alone.
    pub fn transform_vectors(mut self, transform: &Transform) {
        self.pass::<VECTORS>(transform.affine());
    }

    /// Transforms the elements as normals and scales them to length 1. Zero stays zero.
    pub fn transform_normals(mut self, transform: &Transform) {
        self.pass::<NORMALS>(&normal_matrix(transform));
    }

    #[inline]
    fn range(&mut self, range: Range<usize>) -> Batch<'_> {
        Batch { from: self.from.range(range.clone()), to: CoordsMut(self.to.0.range(range)) }
    }

    fn pass<const PASS: u8>(&mut self, m: &DAffine3) -> Bounds {
        use Scalar::{F32, F64};
        if !HAS_LANES {
            return self.plain_pass::<PASS>(m);
        }
        match (self.from.scalar(), self.to.0.scalar()) {
            (F32, F32) => vectorised!(s => self.pass_as::<PASS, f32, f32, f32, _>(s, m)),
            (F64, F64) => vectorised!(s => self.pass_as::<PASS, f64, f64, f64, _>(s, m)),
            (F32, F64) => vectorised!(s => self.pass_as::<PASS, f32, f64, f64, _>(s, m)),
            (F64, F32) => vectorised!(s => self.pass_as::<PASS, f64, f64, f32, _>(s, m)),
        }
    }

    /// Without lanes, flash is scarcer than time: there are two loops, and the box has its own.
    #[inline(never)]
    fn plain_pass<const PASS: u8>(&mut self, matrix: &DAffine3) -> Bounds {
        let (from, mut to) = (self.from, self.to.reborrow());
        if PASS == BOUNDED_POINTS {
            self.plain_pass::<POINTS>(matrix);
            return self.to.0.range(0..from.len()).survey().0;
        }
        if (from.scalar(), to.0.scalar()) == (Scalar::F32, Scalar::F32) {
            let (single, mut columns) = (Single::<f32>(PhantomData), [[0.0; 3]; 4]);
            let numbers: &[f64; 12] = bytemuck::cast_ref(matrix);
            columns.as_flattened_mut().iter_mut().zip(numbers).for_each(|(to, &n)| *to = n as f32);
            for index in 0..from.len() {
                let moved = moved::<PASS, Single<f32>>(&columns, from.stored(index));
                to.store(index, finished::<PASS, _>(single, moved));
            }
        } else {
            let (single, columns) = (Single::<f64>(PhantomData), bytemuck::cast_ref(matrix));
            for index in 0..from.len() {
                let moved = moved::<PASS, Single<f64>>(columns, from.get(index));
                to.set(index, finished::<PASS, _>(single, moved));
            }
        }
        Bounds::EMPTY
    }

    /// A pass that reads `From`, computes in `T` and writes `To`: in lanes, and then one by one.
    #[inline(always)]
    fn pass_as<const PASS: u8, From: Real, T: Real, To: Real, S: Simd>(
        &mut self,
        simd: S,
        matrix: &DAffine3,
    ) -> Bounds {
        let (wide, single) = (Wide::<T, S>(simd, PhantomData), Single::<T>(PhantomData));
        let (count, mut extremes) = (self.from.len(), Extremes::new(single));
        let whole = count - count % Wide::<T, S>::LEN;
        if whole > 0 {
            extremes = match From::SCALAR == To::SCALAR && self.is_packed::<T>() {
                true => self.packed::<PASS, _, _>(wide, matrix).reduced(),
                false => self.strided::<PASS, From, To, _>(wide, matrix).reduced(),
            };
        }
        if whole < count {
            extremes.merge(&self.range(whole..count).strided::<PASS, From, To, _>(single, matrix));
        }
        if PASS == BOUNDED_POINTS { extremes.bounds::<To>() } else { Bounds::EMPTY }
    }

    #[inline(always)]
    fn is_packed<T: Real>(&self) -> bool {
        self.from.layout.is_packed::<T, 3>() && self.to.0.layout.is_packed::<T, 3>()
    }

    /// A pass over the whole groups of lanes, where both buffers are packed `T`.
    #[inline(always)]
    fn packed<const PASS: u8, T: Real, S: Simd>(
        &mut self,
        wide: Wide<T, S>,
        matrix: &DAffine3,
    ) -> Extremes<Wide<T, S>> {
        let (columns, mut extremes) = (columns(wide, matrix), Extremes::new(wide));
        let (from, to) =
            (self.from.layout.data.cast::<[T; 3]>(), self.to.0.layout.data.cast::<T>());
        let (lanes, groups) = (Wide::<T, S>::LEN, self.from.len() / Wide::<T, S>::LEN);
        // SAFETY: `from` is packed and holds each group. The slice is gone before any write.
        let group = |at: usize| unsafe { core::slice::from_raw_parts(from.add(at * lanes), lanes) };
        // Each stage works a group ahead of the next, so that none waits for the one before.
        let mut moved = moved::<PASS, Wide<T, S>>(&columns, wide.separate(wide.load(group(0))));
        let mut read = wide.separate(wide.load(group(1.min(groups - 1))));
        for (index, first) in (0..groups).map(|index| (index, index * lanes)) {
            let results = finished::<PASS, _>(wide, moved);
            moved = self::moved::<PASS, Wide<T, S>>(&columns, read);
            read = wide.separate(wide.load(group((index + 2).min(groups - 1))));
            if PASS == BOUNDED_POINTS {
                extremes.include(results);
            }
            for (k, vector) in wide.pack(results).iter().enumerate() {
                let vector = vector.as_slice().as_ptr();
                // SAFETY: `to` is packed, writable and at least as long as `from`.
                unsafe { to.add(3 * first + k * lanes).copy_from_nonoverlapping(vector, lanes) };
            }
        }
        extremes
    }

    /// A pass over the whole groups of `N::LEN`, with any strides.
    #[inline(always)]
    fn strided<const PASS: u8, From: Real, To: Real, N: Numbers>(
        &mut self,
        numbers: N,
        matrix: &DAffine3,
    ) -> Extremes<N> {
        let (columns, mut extremes) = (columns(numbers, matrix), Extremes::new(numbers));
        // Copies, so that the compiler need not fear that a write changes the views themselves.
        let (from, mut to) = (self.from, self.to.reborrow());
        for first in (0..from.len() / N::LEN).map(|group| group * N::LEN) {
            let moved = moved::<PASS, N>(&columns, numbers.read::<From>(&from, first));
            let results = finished::<PASS, _>(numbers, moved);
            if PASS == BOUNDED_POINTS {
                extremes.include(results);
            }
            N::write::<To>(&mut to, first, &results);
        }
        extremes
    }
}

/// The normal matrix, scaled so that the squares of its results stay in range.
#[inline]
fn normal_matrix(transform: &Transform) -> DAffine3 {
    let m = transform.normal_matrix();
    let largest = m.x_axis.abs().max(m.y_axis.abs()).max(m.z_axis.abs()).max_element();
    DAffine3::from_mat3(m * largest.recip())
}

#[inline(always)]
fn columns<N: Numbers>(numbers: N, matrix: &DAffine3) -> [[N::Value; 3]; 4] {
    #[inline(always)]
    fn column<N: Numbers>(numbers: N, v: DVec3) -> [N::Value; 3] {
        [numbers.splat(v.x), numbers.splat(v.y), numbers.splat(v.z)]
    }
    let (m, offset) = (matrix.matrix3, column(numbers, matrix.translation));
    [column(numbers, m.x_axis), column(numbers, m.y_axis), column(numbers, m.z_axis), offset]
}

#[inline(always)]
fn moved<const PASS: u8, N: Numbers>(
    [a, b, c, offset]: &[[N::Value; 3]; 4],
    [x, y, z]: [N::Value; 3],
) -> [N::Value; 3] {
    let (x, y, z) = (
        a[0] * x + b[0] * y + c[0] * z,
        a[1] * x + b[1] * y + c[1] * z,
        a[2] * x + b[2] * y + c[2] * z,
    );
    match PASS {
        VECTORS | NORMALS => [x, y, z],
        _ => [x + offset[0], y + offset[1], z + offset[2]],
    }
}

#[inline(always)]
fn finished<const PASS: u8, N: Numbers>(numbers: N, moved: [N::Value; 3]) -> [N::Value; 3] {
    if PASS == NORMALS { normalised(numbers, moved) } else { moved }
}

#[inline(always)]
fn normalised<N: Numbers>(numbers: N, [x, y, z]: [N::Value; 3]) -> [N::Value; 3] {
    /// Scaling by it is exact, and brings the square of any `f32` back into range.
    const FAR: f64 = (1u128 << 90) as f64;
    let (one, far, near) = (numbers.splat(1.0), numbers.splat(FAR), numbers.splat(1.0 / FAR));
    let square = x * x + y * y + z * z;
    if N::LEN > 1 && N::is_between(square, near, far) {
        let factor = one / N::sqrt(square);
        return [x * factor, y * factor, z * factor];
    }
    core::hint::cold_path();
    let rescue = N::if_less(square, near, far, N::if_less(far, square, near, one));
    let (x, y, z) = (x * rescue, y * rescue, z * rescue);
    let length = N::sqrt(x * x + y * y + z * z);
    let factor = N::if_less(numbers.splat(0.0), length, one / length, one);
    [x * factor, y * factor, z * factor]
}

/// Transforms positions and their normals and bounds the positions, in one pass over memory.
#[inline(always)]
pub fn transform_vertices(
    transform: &Transform,
    mut positions: Batch<'_>,
    mut normals: Batch<'_>,
) -> Result<Bounds> {
    /// Few enough interleaved vertices to still be in the cache when their normals are read.
    const STRETCH: usize = 1024;
    let count = positions.from.len();
    check_normals(count, normals.from.len())?;
    let normal_matrix = normal_matrix(transform);
    let mut bounds = Bounds::EMPTY;
    for first in (0..count).step_by(STRETCH) {
        let stretch = first..count.min(first + STRETCH);
        let around = positions.range(stretch.clone()).pass::<BOUNDED_POINTS>(transform.affine());
        bounds = if first == 0 { around } else { bounds.union(&around) };
        normals.range(stretch).pass::<NORMALS>(&normal_matrix);
    }
    Ok(bounds)
}

/// Transforms a mesh in place and returns its new bounds. If the transform mirrors, the simplices
/// are rewound so that faces stay outward. A mesh that is refused is left as it was.
#[inline]
pub fn transform_mesh<const N: usize>(
    transform: &Transform,
    positions: CoordsMut<'_>,
    normals: Option<CoordsMut<'_>>,
    mut simplices: IndicesMut<'_, N>,
) -> Result<Bounds> {
    check_mesh(transform, &positions.view(), &simplices.view())?;
    if let Some(normals) = normals {
        check_normals(positions.view().len(), normals.view().len())?;
        Batch::in_place(normals).transform_normals(transform);
    }
    let bounds = Batch::in_place(positions).transform_points_with_bounds(transform);
    if N > 2 && transform.mirrors() {
        simplices.reverse_winding();
    }
    Ok(bounds)
}

#[inline]
fn check_normals(positions: usize, normals: usize) -> Result<()> {
    if normals != positions {
        return Err(Error::invalid("normals", "there is not one for each position"));
    }
    Ok(())
}

/// Out of line, so that its stack is free again for the passes.
#[inline(never)]
fn check_mesh<const N: usize>(
    transform: &Transform,
    positions: &Coords<'_>,
    simplices: &Indices<'_, N>,
) -> Result<()> {
    simplices.check_range(positions.len())?;
    let before = positions.checked_bounds()?;
    positions.scalar().check_holds(&(*transform * before))
}
