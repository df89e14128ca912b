using System;
using static Hewn.Native;

namespace Hewn
{
    /// <summary>Polygons whose points have 2 dimensions, or 3 in any plane.</summary>
    public static unsafe class Polygons
    {
        /// <summary>Writes the order of a convex polygon's points around it, and returns their number.</summary>
        public static int SortConvex(
            in IndicesOut order, in Coords points, int dimensions = 2, HewnFacing facing = default)
        {
            Scratch scratch = Scratch.Current;
            fixed (byte* o = order, p = points)
            {
                HewnIndicesOut to = order.At(o, 1);
                HewnCoords from = points.At(p, dimensions);
                while (scratch.MustRepeat(hewn_convex_sort(
                    &to, &from, (uint)dimensions, &facing, scratch.Arena, scratch.Error))) { }
                return (int)to.Count;
            }
        }

        /// <summary>
        /// Fans a convex polygon whose points come in any order, and returns the number of triangles.
        /// </summary>
        public static int FanConvex(
            in IndicesOut triangles, in Coords points, int dimensions = 2, HewnFacing facing = default)
        {
            Scratch scratch = Scratch.Current;
            fixed (byte* t = triangles, p = points)
            {
                HewnIndicesOut to = triangles.At(t);
                HewnCoords from = points.At(p, dimensions);
                while (scratch.MustRepeat(hewn_convex_fan(
                    &to, &from, (uint)dimensions, &facing, scratch.Arena, scratch.Error))) { }
                return (int)to.Count;
            }
        }

        /// <summary>
        /// Triangulates what rings bound by the even-odd rule. <paramref name="rings"/> has the number of
        /// points in each, or is <c>default</c> for one ring. Where edges cross, <paramref name="crossings"/>
        /// gets a new vertex, numbered after the points. Two triangles for each vertex are enough.
        /// </summary>
        public static Counts Triangulate(
            in IndicesOut triangles, in Coords points, ReadOnlySpan<int> rings = default, int dimensions = 2,
            HewnFacing facing = default, Span<HewnPolygonCrossing> crossings = default,
            in Indices constraints = default)
        {
            Scratch scratch = Scratch.Current;
            fixed (byte* t = triangles, p = points, e = constraints)
            fixed (int* r = rings)
            fixed (HewnPolygonCrossing* c = crossings)
            {
                HewnIndicesOut to = triangles.At(t);
                HewnBuffer added = Room(c, crossings.Length);
                HewnCoords from = points.At(p, dimensions);
                HewnIndices edges = constraints.At(e, 2);
                while (scratch.MustRepeat(hewn_polygon_triangulate(
                    &to, &added, &from, (uint)dimensions, (uint*)r, (nuint)rings.Length, &edges, &facing,
                    scratch.Arena, scratch.Error))) { }
                return new Counts(from.Count + added.Count, to.Count);
            }
        }

        /// <summary>
        /// Extrudes a triangulated polygon into a closed solid. It has two vertices for each point, and
        /// two triangles for each of the cap and for each edge of its border.
        /// </summary>
        public static Counts Extrude(
            in CoordsOut positions, in IndicesOut triangles, in Coords points, in Indices cap, Double3 offset,
            int dimensions = 2, Span<int> sources = default)
        {
            Scratch scratch = Scratch.Current;
            fixed (byte* op = positions, ot = triangles, p = points, c = cap)
            fixed (int* s = sources)
            {
                HewnCoordsOut toPoints = positions.At(op);
                HewnIndicesOut toFaces = triangles.At(ot);
                HewnBuffer ofVertex = Room(s, sources.Length);
                HewnCoords from = points.At(p, dimensions);
                HewnIndices faces = cap.At(c);
                while (scratch.MustRepeat(hewn_polygon_extrude(
                    &toPoints, &toFaces, Optional(&ofVertex), &from, (uint)dimensions, cap.IsGiven ? &faces : null,
                    &offset.X, scratch.Arena, scratch.Error))) { }
                return new Counts(toPoints.Count, toFaces.Count);
            }
        }
    }
}
