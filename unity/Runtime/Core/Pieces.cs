using System;
using static Hewn.Native;

namespace Hewn
{
    /// <summary>A vertex of a piece, with the normal of a face and its place in that face's plane.</summary>
    public struct PieceVertex
    {
        public const int NormalOffset = 12, UvOffset = 24;

        public float X, Y, Z, NormalX, NormalY, NormalZ, U, V;
    }

    /// <summary>
    /// The pieces of the last cut. Its lists grow to fit and are then reused, so keep one. Each piece
    /// counts its vertices from 0, and has its outer surface before its inner faces.
    /// </summary>
    public sealed unsafe class Pieces
    {
        HewnPiece[] pieces;
        PieceVertex[] vertices;
        HewnSource[] sources;
        int[] triangles, triangleSources, hulls;
        HewnNeighbour[] neighbours;

        /// <summary>Starts with room for about this many simple pieces.</summary>
        public Pieces(int expected = 32)
        {
            pieces = new HewnPiece[checked(2 * expected)];
            Reserve(checked(96 * expected));
        }

        /// <summary>The most triangles in a piece's convex hull: at least 4, or 0 for no hulls.</summary>
        public int MaxHullTriangles { get; set; } = 255;

        /// <summary>The number of pieces.</summary>
        public int Count { get; private set; }

        /// <summary>A piece's mass, bounds, cell and counts.</summary>
        public ref readonly HewnPiece this[int piece] => ref pieces[Within(piece, Count)];

        /// <summary>The vertices, which are split at seams and around each inner face.</summary>
        public Span<PieceVertex> Vertices(int piece) =>
            vertices.AsSpan((int)this[piece].FirstVertex, (int)this[piece].VertexCount);

        /// <summary>For each vertex, the input's vertices that it mixes.</summary>
        public ReadOnlySpan<HewnSource> Sources(int piece) =>
            sources.AsSpan((int)this[piece].FirstVertex, (int)this[piece].VertexCount);

        /// <summary>Three indices for each triangle.</summary>
        public ReadOnlySpan<int> Triangles(int piece) =>
            triangles.AsSpan(3 * (int)this[piece].FirstTriangle, 3 * (int)this[piece].TriangleCount);

        /// <summary>For each triangle, one of the input with its plane and label, or -1 on an inner face.</summary>
        public ReadOnlySpan<int> TriangleSources(int piece) =>
            triangleSources.AsSpan((int)this[piece].FirstTriangle, (int)this[piece].TriangleCount);

        /// <summary>Three indices of the piece's vertices for each triangle of its hull.</summary>
        public ReadOnlySpan<int> Hull(int piece) =>
            hulls.AsSpan(3 * (int)this[piece].FirstHullTriangle, 3 * (int)this[piece].HullTriangleCount);

        /// <summary>What lies across each inner face.</summary>
        public ReadOnlySpan<HewnNeighbour> Neighbours(int piece) =>
            neighbours.AsSpan((int)this[piece].FirstNeighbour, (int)this[piece].NeighbourCount);

        /// <summary>Gives a piece's outer surface the input's normals.</summary>
        public void CarryNormals(int piece, in Coords normals)
        {
            CoordsOut own = Vertices(piece).AsFloats(PieceVertex.NormalOffset);
            Carry(piece, own, normals, 3);
            HewnTransform.Identity.ApplyToNormals(own); // back to length 1
        }

        /// <summary>Gives a piece's outer surface the input's UVs.</summary>
        public void CarryUvs(int piece, in Coords uvs) =>
            Carry(piece, Vertices(piece).AsFloats(PieceVertex.UvOffset), uvs, 2);

        /// <summary>Mixes an attribute of 1 to 4 components for each of a piece's outer vertices.</summary>
        public void Carry(int piece, in CoordsOut values, in Coords attribute, int components)
        {
            HewnError error;
            fixed (byte* v = values, a = attribute)
            fixed (HewnSource* s = Sources(piece))
            {
                HewnCoordsOut to = values.At(v, components);
                HewnCoords from = attribute.At(a, components);
                Check(hewn_pieces_carry(&to, s, this[piece].VertexCount, &from, (uint)components, &error), &error);
            }
        }

        internal void Fill(in Solid.Cut cut)
        {
            Scratch scratch = Scratch.Current;
            int status;
            do status = TryFill(cut, scratch);
            while (status == (int)HewnErr.BufferTooSmall ? Grow(scratch.Error) : scratch.MustRepeat(status));
        }

        int TryFill(in Solid.Cut cut, Scratch scratch)
        {
            fixed (void* p = pieces, s = sources, ts = triangleSources, n = neighbours)
            fixed (byte* v = vertices.AsFloats(), t = (IndicesOut)triangles, h = (IndicesOut)hulls)
            {
                HewnBuffer list = Room(p, pieces.Length), across = Room(n, neighbours.Length);
                HewnBuffer ofVertex = Room(s, sources.Length), ofFace = Room(ts, triangleSources.Length);
                HewnCoordsOut points = vertices.AsFloats().At(v);
                HewnCoordsOut normals = vertices.AsFloats(PieceVertex.NormalOffset).At(v);
                HewnCoordsOut uvs = vertices.AsFloats(PieceVertex.UvOffset).At(v, 2);
                HewnIndicesOut faces = ((IndicesOut)triangles).At(t), hullFaces = ((IndicesOut)hulls).At(h);
                var output = new HewnPiecesOut
                {
                    Pieces = &list,
                    Positions = &points,
                    Normals = &normals,
                    Uvs = &uvs,
                    Sources = &ofVertex,
                    Triangles = &faces,
                    TriangleSources = &ofFace,
                    Neighbours = &across,
                    Hulls = MaxHullTriangles == 0 ? null : &hullFaces,
                    MaxHullTriangles = checked((nuint)MaxHullTriangles),
                };
                int status = cut.Run(&output, scratch);
                if (status == HEWN_OK) Count = (int)list.Count;
                return status;
            }
        }

        bool Grow(HewnError* error)
        {
            int needed = checked((int)error->Needed);
            if (needed > vertices.Length) Reserve(checked(2 * needed));
            else if (needed > pieces.Length) Array.Resize(ref pieces, checked(2 * needed));
            else throw new HewnException(error);
            return true;
        }

        /// <summary>The lists of elements grow together, since each shortfall costs a whole cut.</summary>
        void Reserve(int elements)
        {
            Array.Resize(ref triangles, checked(3 * elements));
            Array.Resize(ref hulls, triangles.Length);
            Array.Resize(ref triangleSources, elements);
            Array.Resize(ref neighbours, elements);
            Array.Resize(ref sources, elements);
            Array.Resize(ref vertices, elements);
        }
    }
}
