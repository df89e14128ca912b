using System;
using static Hewn.Tests.Expect;

namespace Hewn.Tests
{
    static class MeshTests
    {
        static readonly Cube Fine = Cube.Fine;

        public static void WeldingJoinsTheSides()
        {
            Span<int> remap = stackalloc int[24], sources = stackalloc int[24];
            Span<Double3> corners = stackalloc Double3[24];
            Equal(8, Meshes.Weld(remap, corners.AsDoubles(), sources, Cube.Plain.Positions));
            for (int at = 0; at < 24; at++) Near(Cube.Plain.Vertices[at].Position, corners[remap[at]]);
            for (int at = 0; at < 8; at++) Equal(at, remap[sources[at]]);
            Equal(1, Meshes.Weld(remap, default, default, Cube.Plain.Positions, tolerance: 4));
        }

        public static void FilteringLeavesEightCorners()
        {
            Span<Double3> corners = stackalloc Double3[8];
            Span<int> triangles = stackalloc int[36];
            Filtered kept = Meshes.Filter(corners.AsDoubles(), triangles, Fine.Positions, Fine.Triangles);
            That(kept.Vertices == 8 && kept.Triangles == 12 && kept.Report.Deviation == 0);
            Near(8, Cube.Volume<Double3>(corners, triangles, corner => corner));
        }

        public static void FilteringKeepsSeams()
        {
            Span<int> triangles = stackalloc int[36], ofVertex = stackalloc int[24], ofTriangle = stackalloc int[12];
            Filtered kept = Meshes.Filter(
                default, triangles, Fine.Positions, Fine.Triangles, Fine.Looks, default, ofVertex, ofTriangle);
            That(kept.Vertices == 24 && kept.Triangles == 12);
            for (int at = 0; at < 36; at++)
                Near(Fine.Vertices[Fine.Triangles[3 * ofTriangle[at / 3]]].Normal,
                    Fine.Vertices[ofVertex[triangles[at]]].Normal);
        }

        public static void TheLastOfManyComponentsKeepsAVertex()
        {
            const int Components = 40, MiddleOfASide = 12;
            Span<float> values = stackalloc float[Components * Fine.Vertices.Length];
            Span<int> triangles = stackalloc int[Fine.Triangles.Length];
            Span<int> ofVertex = stackalloc int[Fine.Triangles.Length];
            values[Components * MiddleOfASide + Components - 1] = 1;
            var looks = new Appearance { Attributes = values.AsFloats(), Components = Components };
            Filtered kept =
                Meshes.Filter(default, triangles, Fine.Positions, Fine.Triangles, looks, vertexSources: ofVertex);
            That(kept.Vertices < 98 && ofVertex.Slice(0, kept.Vertices).IndexOf(MiddleOfASide) >= 0);
        }

        public static void NormalsAreSmoothOrSplitAtCreases()
        {
            Span<Double3> corners = stackalloc Double3[8], normals = stackalloc Double3[24];
            Span<int> welded = stackalloc int[36], split = stackalloc int[36], sources = stackalloc int[24];
            Meshes.Filter(corners.AsDoubles(), welded, Fine.Positions, Fine.Triangles);

            Meshes.Normals(normals.AsDoubles(), corners.AsDoubles(), welded);
            for (int at = 0; at < 8; at++) Near(corners[at], normals[at] * Math.Sqrt(3));

            Equal(24,
                Meshes.Normals(normals.AsDoubles(), sources, split, corners.AsDoubles(), welded, creaseRadians: 1));
            for (int at = 0; at < 36; at++) Near(1, normals[split[at]].Dot(corners[sources[split[at]]]));
        }

        public static void ACubeIsMeasured()
        {
            HewnMassProperties mass = Meshes.Mass(Fine.Positions, Fine.Triangles);
            Near(8, mass.Volume);
            Near(16.0 / 3, mass.Inertia[8]);
            Near(24, Meshes.Area(Fine.Positions, Fine.Triangles));
        }

        public static void ASoupHasNoIndices()
        {
            Span<float> soup = stackalloc float[] { 0, 0, 0, 2, 0, 0, 0, 3, 0 };
            Span<HewnFinding> findings = stackalloc HewnFinding[3];
            Near(3, Meshes.Area(soup.AsFloats(), default));
            HewnValidation faults = Meshes.Validate(soup.AsFloats(), default, findings);
            Equal(3, (long)faults.Counts[(int)Native.HEWN_FINDING_OPEN_EDGE]);
            Equal(Native.HEWN_FINDING_OPEN_EDGE, findings[2].Kind);
        }

        public static void TheHullOfACubeIsTheCube()
        {
            Span<int> triangles = stackalloc int[36], corners = stackalloc int[8];
            Equal(8, Meshes.Hull(triangles, corners, Fine.Positions).Vertices);
            Equal(12, Meshes.Hull(triangles, default, Fine.Positions).Triangles);
            Near(8, Cube.Volume<Vertex>(Fine.Vertices, triangles, vertex => vertex.Position));
        }
    }
}
