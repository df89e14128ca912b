using System;
using System.ComponentModel;
using System.Runtime.InteropServices;
using static Hewn.Native;

namespace Hewn
{
    /// <summary>
    /// Vertex indices to read: any array or span of <c>int</c>, <c>uint</c> or <c>ushort</c>. The
    /// default stands for a soup, whose vertices come in order.
    /// </summary>
    public readonly unsafe ref struct Indices
    {
        readonly ReadOnlySpan<byte> bytes;
        readonly int width;

        internal Indices(ReadOnlySpan<byte> bytes, int width)
        {
            this.bytes = bytes;
            this.width = width;
        }

        public static implicit operator Indices(int[] indices) => (IndicesOut)indices;

        public static implicit operator Indices(uint[] indices) => (IndicesOut)indices;

        public static implicit operator Indices(ushort[] indices) => (IndicesOut)indices;

        public static implicit operator Indices(Span<int> indices) => (IndicesOut)indices;

        public static implicit operator Indices(Span<uint> indices) => (IndicesOut)indices;

        public static implicit operator Indices(Span<ushort> indices) => (IndicesOut)indices;

        public static implicit operator Indices(ReadOnlySpan<int> indices) => new Indices(MemoryMarshal.AsBytes(indices), 4);

        public static implicit operator Indices(ReadOnlySpan<uint> indices) => new Indices(MemoryMarshal.AsBytes(indices), 4);

        public static implicit operator Indices(ReadOnlySpan<ushort> indices) => new Indices(MemoryMarshal.AsBytes(indices), 2);

        [EditorBrowsable(EditorBrowsableState.Never)]
        public ref readonly byte GetPinnableReference() => ref MemoryMarshal.GetReference(bytes);

        internal bool IsGiven => width != 0;

        internal HewnIndices At(byte* start, int corners = 3) => new HewnIndices
        {
            Data = start,
            Count = (nuint)Records.Whole(bytes.Length / (width == 2 ? 2 : 4), corners),
            IndexType = width == 2 ? HEWN_U16 : HEWN_U32,
        };
    }

    /// <summary>Room for vertex indices, or indices to change in place. See <see cref="Indices"/>.</summary>
    public readonly unsafe ref struct IndicesOut
    {
        readonly Span<byte> bytes;
        readonly int width;

        IndicesOut(Span<byte> bytes, int width)
        {
            this.bytes = bytes;
            this.width = width;
        }

        public static implicit operator IndicesOut(int[] indices) => indices.AsSpan();

        public static implicit operator IndicesOut(uint[] indices) => indices.AsSpan();

        public static implicit operator IndicesOut(ushort[] indices) => indices.AsSpan();

        public static implicit operator IndicesOut(Span<int> indices) => new IndicesOut(MemoryMarshal.AsBytes(indices), 4);

        public static implicit operator IndicesOut(Span<uint> indices) => new IndicesOut(MemoryMarshal.AsBytes(indices), 4);

        public static implicit operator IndicesOut(Span<ushort> indices) => new IndicesOut(MemoryMarshal.AsBytes(indices), 2);

        public static implicit operator Indices(IndicesOut room) => new Indices(room.bytes, room.width);

        [EditorBrowsable(EditorBrowsableState.Never)]
        public ref byte GetPinnableReference() => ref MemoryMarshal.GetReference(bytes);

        internal bool IsGiven => width != 0;

        internal int Length => bytes.Length / (width == 2 ? 2 : 4);

        internal HewnIndicesOut At(byte* start, int corners = 3) => new HewnIndicesOut
        {
            Data = start,
            Capacity = (nuint)(Length / corners),
            IndexType = width == 2 ? HEWN_U16 : HEWN_U32,
        };
    }
}
