using System;
using static Hewn.Tests.Expect;

namespace Hewn.Tests
{
    static class FractureTests
    {
        static readonly Cube Fine = Cube.Fine;
        static readonly Solid Block = new Solid(Fine.Positions, Fine.Triangles, Fine.Looks);
        static readonly Solid Pane = Solid.Plate(new float[] { 0, 0, 4, 0, 4, 3, 0, 3 }, 0.25);
        static readonly Double3[] Sites = new Double3[40];

        // With no room at first, so that each list has to grow.
        static readonly Pieces Pieces = new Pieces(0);

        public static void PiecesFillTheSolid()
        {
            Block.Sites(Sites, seed: 1, HewnSitePattern.Impact((1, 0, 0)));
            Block.Fracture(Pieces, Sites);
            Equal(12, Block.Info().Triangles);
            Equal(Sites.Length, Pieces.Count);
            Near(8, TotalVolume());
            for (int piece = 0; piece < Pieces.Count; piece++)
            {
                Near(Pieces[piece].Mass.Volume,
                    Cube.Volume<PieceVertex>(Pieces.Vertices(piece), Pieces.Hull(piece), v => (v.X, v.Y, v.Z)));
                That(Pieces.Neighbours(piece).Length > 0);
            }
        }

        public static void TheWorkCanBeSpreadOverFrames()
        {
            Block.Sites(Sites, seed: 2);
            double volume = 0;
            for (int first = 0; first < Sites.Length; first += 16)
            {
                Block.Fracture(Pieces, Sites, first, cellCount: 16);
                Equal(first, Pieces[0].Cell);
                volume += TotalVolume();
            }
            Near(8, volume);
        }

        public static void ASliceKeepsTheLookOfTheSurface()
        {
            Block.Slice(Pieces, point: (0.3, 7, 7), normal: (2, 0, 0));
            Near(5.2, Pieces[0].Mass.Volume);
            Near(4, Pieces.Neighbours(0)[0].Area);
            Equal(Pieces[0].OuterTriangleCount, Pieces.TriangleSources(0).IndexOf(-1));

            Pieces.CarryNormals(0, Fine.Normals);
            Pieces.CarryUvs(0, Fine.Uvs);
            for (int at = 0; at < Pieces[0].VertexCount; at++)
            {
                PieceVertex vertex = Pieces.Vertices(0)[at];
                Double3 position = (vertex.X, vertex.Y, vertex.Z);
                Double3 normal = (vertex.NormalX, vertex.NormalY, vertex.NormalZ);
                bool isOuter = Pieces.Sources(0)[at].Corners[0] != Native.HEWN_NONE;
                Near(isOuter ? 1 : 0.3, position.Dot(normal));
                if (isOuter) Near((Cube.Uv(position).U, Cube.Uv(position).V, 0), (vertex.U, vertex.V, 0));
            }
        }

        public static void APaneShatters()
        {
            Pane.Sites(Sites, seed: 3, HewnSitePattern.Radial((1, 1, 0), (0, 0, 1)));
            Pane.Fracture(Pieces, Sites);
            That(Pieces.Count > 20);
            Near(3, TotalVolume());
        }

        static double TotalVolume()
        {
            double sum = 0;
            for (int piece = 0; piece < Pieces.Count; piece++)
                sum += Cube.Volume<PieceVertex>(Pieces.Vertices(piece), Pieces.Triangles(piece), v => (v.X, v.Y, v.Z));
            return sum;
        }
    }
}
