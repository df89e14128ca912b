using System;
using System.ComponentModel;
using System.Runtime.CompilerServices;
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
        readonly ReadOnlySpan<byte> anchor;
        readonly int width;

        internal readonly int Length;

        [MethodImpl(Inline)]
        internal Indices(void* pinned, int length, int width)
        {
            anchor = Anchor(pinned);
            this.width = width;
            Length = length;
        }

        [MethodImpl(Inline)]
        public static implicit operator Indices(int[] indices)
        {
            fixed (void* first = indices) return new Indices(first, indices?.Length ?? 0, sizeof(int));
        }

        [MethodImpl(Inline)]
        public static implicit operator Indices(uint[] indices)
        {
            fixed (void* first = indices) return new Indices(first, indices?.Length ?? 0, sizeof(uint));
        }

        [MethodImpl(Inline)]
        public static implicit operator Indices(ushort[] indices)
        {
            fixed (void* first = indices) return new Indices(first, indices?.Length ?? 0, sizeof(ushort));
        }

        [MethodImpl(Inline)]
        public static implicit operator Indices(Span<int> indices)
        {
            fixed (void* first = indices) return new Indices(first, indices.Length, sizeof(int));
        }

        [MethodImpl(Inline)]
        public static implicit operator Indices(Span<uint> indices)
        {
            fixed (void* first = indices) return new Indices(first, indices.Length, sizeof(uint));
        }

        [MethodImpl(Inline)]
        public static implicit operator Indices(Span<ushort> indices)
        {
            fixed (void* first = indices) return new Indices(first, indices.Length, sizeof(ushort));
        }

        [MethodImpl(Inline)]
        public static implicit operator Indices(ReadOnlySpan<int> indices)
        {
            fixed (void* first = indices) return new Indices(first, indices.Length, sizeof(int));
        }

        [MethodImpl(Inline)]
        public static implicit operator Indices(ReadOnlySpan<uint> indices)
        {
            fixed (void* first = indices) return new Indices(first, indices.Length, sizeof(uint));
        }

        [MethodImpl(Inline)]
        public static implicit operator Indices(ReadOnlySpan<ushort> indices)
        {
            fixed (void* first = indices) return new Indices(first, indices.Length, sizeof(ushort));
        }

        [EditorBrowsable(EditorBrowsableState.Never), MethodImpl(Inline)]
        public ref readonly byte GetPinnableReference() => ref MemoryMarshal.GetReference(anchor);

        internal bool IsGiven => width != 0;

        internal uint Type => width == sizeof(ushort) ? HEWN_U16 : HEWN_U32;

        [MethodImpl(Inline)]
        internal HewnIndices At(byte* start, int corners = 3) =>
            new HewnIndices { Data = start, Count = (nuint)Whole(Length, corners), IndexType = Type };
    }

    /// <summary>Room for vertex indices, or indices to change in place. See <see cref="Indices"/>.</summary>
    public readonly unsafe ref struct IndicesOut
    {
        readonly Indices view;

        [MethodImpl(Inline)]
        IndicesOut(void* pinned, int length, int width) => view = new Indices(pinned, length, width);

        [MethodImpl(Inline)]
        public static implicit operator IndicesOut(int[] indices)
        {
            fixed (void* first = indices) return new IndicesOut(first, indices?.Length ?? 0, sizeof(int));
        }

        [MethodImpl(Inline)]
        public static implicit operator IndicesOut(uint[] indices)
        {
            fixed (void* first = indices) return new IndicesOut(first, indices?.Length ?? 0, sizeof(uint));
        }

        [MethodImpl(Inline)]
        public static implicit operator IndicesOut(ushort[] indices)
        {
            fixed (void* first = indices) return new IndicesOut(first, indices?.Length ?? 0, sizeof(ushort));
        }

        [MethodImpl(Inline)]
        public static implicit operator IndicesOut(Span<int> indices)
        {
            fixed (void* first = indices) return new IndicesOut(first, indices.Length, sizeof(int));
        }

        [MethodImpl(Inline)]
        public static implicit operator IndicesOut(Span<uint> indices)
        {
            fixed (void* first = indices) return new IndicesOut(first, indices.Length, sizeof(uint));
        }

        [MethodImpl(Inline)]
        public static implicit operator IndicesOut(Span<ushort> indices)
        {
            fixed (void* first = indices) return new IndicesOut(first, indices.Length, sizeof(ushort));
        }

        public static implicit operator Indices(in IndicesOut room) => room.view;

        [EditorBrowsable(EditorBrowsableState.Never), MethodImpl(Inline)]
        public ref readonly byte GetPinnableReference() => ref view.GetPinnableReference();

        internal bool IsGiven => view.IsGiven;

        internal int Length => view.Length;

        [MethodImpl(Inline)]
        internal HewnIndicesOut At(byte* start, int corners = 3) =>
            new HewnIndicesOut { Data = start, Capacity = (nuint)(Length / corners), IndexType = view.Type };
    }
}
