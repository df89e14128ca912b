using System;
using System.Collections.Generic;

namespace Hewn.Tests
{
    /// <summary>A vertex as a game interleaves it.</summary>
    struct Vertex
    {
        public const int NormalOffset = 16, UvOffset = 28, Size = 36;

        public float X, Y, Z;
        public uint Colour;
        public float NormalX, NormalY, NormalZ, U, V;

        public readonly Double3 Position => (X, Y, Z);

        public readonly Double3 Normal => (NormalX, NormalY, NormalZ);
    }

    /// <summary>The cube from -1 to 1. Each side is a grid with vertices of its own.</summary>
    sealed class Cube
    {
        public static readonly Cube Plain = new Cube(1), Fine = new Cube(4);

        public readonly Vertex[] Vertices;
        public readonly int[] Triangles;

        public Cube(int cells)
        {
            var (vertices, triangles) = (new List<Vertex>(), new List<int>());
            Double3[] axes = { (1, 0, 0), (0, 1, 0), (0, 0, 1) };
            for (int side = 0; side < 6; side++)
            {
                Double3 normal = axes[side / 2] * (side % 2 == 0 ? 1 : -1);
                Double3 across = axes[(side / 2 + 1) % 3], up = normal.Cross(across);
                for (int row = 0; row <= cells; row++)
                {
                    for (int column = 0; column <= cells; column++)
                    {
                        int at = vertices.Count, above = at + cells + 1;
                        Double3 offset = across * (2.0 * column / cells - 1) + up * (2.0 * row / cells - 1);
                        vertices.Add(At(normal + offset, normal));
                        if (row < cells && column < cells)
                            triangles.AddRange(new[] { at, at + 1, above + 1, at, above + 1, above });
                    }
                }
            }
            (Vertices, Triangles) = (vertices.ToArray(), triangles.ToArray());
        }

        public Coords Positions => Vertices.AsFloats();

        public Coords Normals => Vertices.AsFloats(Vertex.NormalOffset);

        public Coords Uvs => Vertices.AsFloats(Vertex.UvOffset);

        public Appearance Looks =>
            new Appearance { Normals = Normals, Attributes = Uvs, Components = 2, Tolerance = 1e-4 };

        /// <summary>The UVs are linear in space, so the right value is known anywhere on the surface.</summary>
        public static (double U, double V) Uv(Double3 point) => (point.X + 2 * point.Z, point.Y - point.Z);

        /// <summary>The volume within triangles, by the divergence theorem.</summary>
        public static double Volume<T>(ReadOnlySpan<T> vertices, ReadOnlySpan<int> triangles, Func<T, Double3> position)
        {
            double sum = 0;
            for (int at = 0; at < triangles.Length; at += 3)
            {
                Double3 a = position(vertices[triangles[at]]), b = position(vertices[triangles[at + 1]]);
                sum += a.Cross(b).Dot(position(vertices[triangles[at + 2]]));
            }
            return sum / 6;
        }

        static Vertex At(Double3 point, Double3 normal) => new Vertex
        {
            X = (float)point.X,
            Y = (float)point.Y,
            Z = (float)point.Z,
            Colour = 0xFFC0FFEE,
            NormalX = (float)normal.X,
            NormalY = (float)normal.Y,
            NormalZ = (float)normal.Z,
            U = (float)Uv(point).U,
            V = (float)Uv(point).V,
        };
    }
}
