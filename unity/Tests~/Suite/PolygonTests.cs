using System;
using static Hewn.Tests.Expect;

namespace Hewn.Tests
{
    static class PolygonTests
    {
        static readonly float[] Bowtie = { 0, 0, 2, 2, 2, 0, 0, 2 };
        static readonly float[] Frame = { 0, 0, 4, 0, 4, 4, 0, 4, 1, 1, 3, 1, 3, 3, 1, 3 };
        static readonly int[] FrameRings = { 4, 4 };

        public static void ShuffledCornersAreSortedAndFanned()
        {
            Span<int> order = stackalloc int[4], triangles = stackalloc int[6];
            Equal(4, Polygons.SortConvex(order, Bowtie));
            Equal(2, order[(order.IndexOf(0) + 1) % 4]);
            Equal(2, Polygons.FanConvex(triangles, Bowtie, facing: new HewnFacing { Clockwise = 1 }));
            Near(-4, Area(Bowtie, triangles));
        }

        public static void AFrameIsTriangulatedAndExtruded()
        {
            Span<int> cap = stackalloc int[3 * 8], triangles = stackalloc int[3 * 32];
            Span<Double3> corners = stackalloc Double3[16];
            Equal(8, Polygons.Triangulate(cap, Frame, FrameRings).Triangles);
            Near(12, Area(Frame, cap));
            Equal(32, Polygons.Extrude(corners.AsDoubles(), triangles, Frame, cap, (0, 0, 0.5)).Triangles);
            Near(6, Cube.Volume<Double3>(corners, triangles, corner => corner));
        }

        public static void EdgesThatCrossGetAVertex()
        {
            Span<int> triangles = stackalloc int[3 * 10];
            Span<HewnPolygonCrossing> crossings = stackalloc HewnPolygonCrossing[1];
            Counts made = Polygons.Triangulate(triangles, Bowtie, crossings: crossings);
            That(made.Vertices == 5 && made.Triangles == 2);
            Near((1, 1, 0), crossings[0].Position);
        }

        public static void AConstraintChoosesTheDiagonal()
        {
            Span<int> triangles = stackalloc int[6], diagonal = stackalloc int[2];
            for (int from = 0; from < 2; from++)
            {
                (diagonal[0], diagonal[1]) = (from, from + 2);
                Polygons.Triangulate(triangles, Frame.AsSpan(0, 8).AsFloats(), constraints: diagonal);
                That(triangles.IndexOf(from) != triangles.LastIndexOf(from));
            }
        }

        static double Area(float[] points, ReadOnlySpan<int> triangles)
        {
            double sum = 0;
            for (int at = 0; at < triangles.Length; at++)
            {
                int from = 2 * triangles[at], to = 2 * triangles[at - at % 3 + (at + 1) % 3];
                sum += points[from] * points[to + 1] - points[to] * points[from + 1];
            }
            return sum / 2;
        }
    }
}
