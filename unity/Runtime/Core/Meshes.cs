using System;
using static Hewn.Native;

namespace Hewn
{
    /// <summary>How many elements a call has written.</summary>
    public readonly struct Counts
    {
        public readonly int Vertices, Triangles;

        internal Counts(nuint vertices, nuint triangles) => (Vertices, Triangles) = ((int)vertices, (int)triangles);
    }

    /// <summary>What <see cref="Meshes.Filter"/> has written and done.</summary>
    public struct Filtered
    {
        public int Vertices, Triangles, Blends;
        public HewnFilterReport Report;
    }

    /// <summary>Operations on points and triangles. Outputs come first, and are never resized.</summary>
    public static unsafe class Meshes
    {
        /// <summary>
        /// Merges each point into the first kept one within a tolerance, and returns how many are kept.
        /// <paramref name="remap"/> gets each point's new vertex. <paramref name="positions"/> and
        /// <paramref name="sources"/> get each vertex's place and point, and may be <c>default</c>.
        /// </summary>
        public static int Weld(
            Span<int> remap, in CoordsOut positions, Span<int> sources, in Coords points, double tolerance = 0)
        {
            Scratch scratch = Scratch.Current;
            fixed (int* r = remap, s = sources)
            fixed (byte* o = positions, p = points)
            {
                HewnBuffer map = Room(r, remap.Length), kept = Room(s, sources.Length);
                HewnCoordsOut to = positions.At(o);
                HewnCoords from = points.At(p);
                nuint count;
                while (scratch.MustRepeat(hewn_points_weld(
                    &map, &count, positions.IsGiven ? &to : null, Optional(&kept), &from, tolerance,
                    scratch.Arena, scratch.Error))) { }
                return (int)count;
            }
        }

        /// <summary>
        /// Removes the vertices that a mesh's shape and appearance do not need. The sources get the
        /// input element of each output element, and <paramref name="blends"/> the vertices whose
        /// attributes must be mixed. Outputs that are not wanted may be <c>default</c>. Room for the
        /// input's triangles, and three vertices for each, is enough unless T-junctions are stitched.
        /// </summary>
        public static Filtered Filter(
            in CoordsOut outPositions, in IndicesOut outTriangles, in Coords positions, in Indices triangles,
            in Appearance appearance = default, HewnFilterOptions options = default,
            Span<int> vertexSources = default, Span<int> triangleSources = default, Span<HewnBlend> blends = default)
        {
            Scratch scratch = Scratch.Current;
            HewnAttribute* attributes = stackalloc HewnAttribute[Appearance.MostAttributes];
            fixed (byte* op = outPositions, ot = outTriangles, p = positions, t = triangles)
            fixed (byte* n = appearance.Normals, a = appearance.Attributes)
            fixed (int* vs = vertexSources, ts = triangleSources, labels = appearance.Labels)
            fixed (HewnBlend* b = blends)
            {
                HewnCoordsOut toPoints = outPositions.At(op);
                HewnIndicesOut toFaces = outTriangles.At(ot);
                HewnBuffer ofVertex = Room(vs, vertexSources.Length), ofFace = Room(ts, triangleSources.Length);
                HewnBuffer mixed = Room(b, blends.Length);
                HewnCoords points = positions.At(p), normals;
                HewnIndices faces = triangles.At(t);
                HewnAppearance looks = appearance.At(
                    n, a, labels, &normals, attributes, points.Count,
                    triangles.IsGiven ? faces.Count : points.Count / 3);
                HewnFilterReport report;
                while (scratch.MustRepeat(hewn_mesh_filter(
                    outPositions.IsGiven ? &toPoints : null, &toFaces, Optional(&ofVertex), Optional(&ofFace),
                    Optional(&mixed), &report, &points, triangles.IsGiven ? &faces : null, &looks, &options,
                    scratch.Arena, scratch.Error))) { }
                int vertices = (int)(outPositions.IsGiven ? toPoints.Count : ofVertex.Count);
                return new Filtered
                {
                    Vertices = vertices,
                    Triangles = (int)toFaces.Count,
                    Blends = (int)mixed.Count,
                    Report = report,
                };
            }
        }

        /// <summary>Writes a smooth unit normal for each vertex, weighted by angle.</summary>
        public static void Normals(in CoordsOut normals, in Coords positions, in Indices triangles) =>
            Normals(normals, default, default, positions, triangles, Math.PI);

        /// <summary>
        /// Writes normals that stay sharp where triangles meet at more than an angle, and returns the
        /// number of vertices: the mesh's own, and then at most three copies for each triangle.
        /// </summary>
        public static int Normals(
            in CoordsOut normals, Span<int> sources, in IndicesOut outTriangles,
            in Coords positions, in Indices triangles, double creaseRadians)
        {
            Scratch scratch = Scratch.Current;
            fixed (byte* n = normals, ot = outTriangles, p = positions, t = triangles)
            fixed (int* s = sources)
            {
                HewnCoordsOut to = normals.At(n);
                HewnBuffer ofVertex = Room(s, sources.Length);
                HewnIndicesOut toFaces = outTriangles.At(ot);
                HewnCoords points = positions.At(p);
                HewnIndices faces = triangles.At(t);
                while (scratch.MustRepeat(hewn_mesh_normals(
                    &to, Optional(&ofVertex), outTriangles.IsGiven ? &toFaces : null, &points,
                    triangles.IsGiven ? &faces : null, creaseRadians, scratch.Arena, scratch.Error))) { }
                return (int)to.Count;
            }
        }

        /// <summary>The sum of the triangles' areas.</summary>
        public static double Area(in Coords positions, in Indices triangles)
        {
            double area;
            HewnError error;
            fixed (byte* p = positions, t = triangles)
            {
                HewnCoords points = positions.At(p);
                HewnIndices faces = triangles.At(t);
                Check(hewn_mesh_area(&area, &points, triangles.IsGiven ? &faces : null, &error), &error);
            }
            return area;
        }

        /// <summary>The volume, centre of mass and inertia within a closed surface.</summary>
        public static HewnMassProperties Mass(in Coords positions, in Indices triangles)
        {
            HewnMassProperties mass;
            HewnError error;
            fixed (byte* p = positions, t = triangles)
            {
                HewnCoords points = positions.At(p);
                HewnIndices faces = triangles.At(t);
                Check(hewn_mesh_mass_properties(&mass, &points, triangles.IsGiven ? &faces : null, 3, &error), &error);
            }
            return mass;
        }

        /// <summary>Counts a mesh's faults, and lists them in <paramref name="findings"/> if it is given.</summary>
        public static HewnValidation Validate(
            in Coords positions, in Indices triangles, Span<HewnFinding> findings = default)
        {
            Scratch scratch = Scratch.Current;
            fixed (byte* p = positions, t = triangles)
            fixed (HewnFinding* f = findings)
            {
                HewnBuffer list = Room(f, findings.Length);
                HewnCoords points = positions.At(p);
                HewnIndices faces = triangles.At(t);
                HewnValidation result;
                while (scratch.MustRepeat(hewn_mesh_validate(
                    &result, Optional(&list), &points, triangles.IsGiven ? &faces : null, 3,
                    scratch.Arena, scratch.Error))) { }
                return result;
            }
        }

        /// <summary>
        /// The convex hull, by default within what a convex collider takes; 0 sets no limit.
        /// <paramref name="vertices"/> gets the points that are corners, and the triangles index that
        /// list. If it is <c>default</c>, they index the points.
        /// </summary>
        public static Counts Hull(in IndicesOut triangles, Span<int> vertices, in Coords points, int maxTriangles = 255)
        {
            Scratch scratch = Scratch.Current;
            fixed (byte* t = triangles, p = points)
            fixed (int* v = vertices)
            {
                HewnIndicesOut faces = triangles.At(t);
                HewnBuffer corners = Room(v, vertices.Length);
                HewnCoords from = points.At(p);
                while (scratch.MustRepeat(hewn_points_hull(
                    &faces, Optional(&corners), &from, checked((nuint)maxTriangles), scratch.Arena, scratch.Error))) { }
                return new Counts(corners.Count, faces.Count);
            }
        }
    }
}
