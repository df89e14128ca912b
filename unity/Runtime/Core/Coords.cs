using System;
using System.ComponentModel;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using static Hewn.Native;

namespace Hewn
{
    /// <summary>
    /// Points, normals or UVs to read, in the caller's memory. See <see cref="Views"/>. The default
    /// stands for an argument that is left out. Hewn trusts a view's extent, so it is checked here.
    /// </summary>
    public readonly unsafe ref struct Coords
    {
        readonly ReadOnlySpan<byte> anchor;

        // With no stride, the length counts numbers and not records.
        readonly int length, stride, offset, scalarSize;

        [MethodImpl(Inline)]
        internal Coords(void* pinned, int length, int size, int offset, int scalarSize)
        {
            Require(offset >= 0 && offset <= size - scalarSize, "The offset is outside the record.");
            anchor = Anchor(pinned);
            this.length = length;
            stride = size == scalarSize ? 0 : size;
            this.offset = offset;
            this.scalarSize = scalarSize;
        }

        [MethodImpl(Inline)]
        public static implicit operator Coords(float[] numbers) => Of(numbers, 0, sizeof(float));

        [MethodImpl(Inline)]
        public static implicit operator Coords(double[] numbers) => Of(numbers, 0, sizeof(double));

        [MethodImpl(Inline)]
        public static implicit operator Coords(Double3[] points) => Of(points, 0, sizeof(double));

        [EditorBrowsable(EditorBrowsableState.Never), MethodImpl(Inline)]
        public ref readonly byte GetPinnableReference() => ref MemoryMarshal.GetReference(anchor);

        internal bool IsGiven => scalarSize != 0;

        [MethodImpl(Inline)]
        internal static Coords Of<T>(T[] items, int offset, int scalarSize) where T : unmanaged
        {
            fixed (T* first = items) return new Coords(first, items?.Length ?? 0, sizeof(T), offset, scalarSize);
        }

        /// <summary>The C view, once the memory is pinned at <paramref name="start"/>.</summary>
        [MethodImpl(Inline)]
        internal HewnCoords At(byte* start, int components = 3) =>
            new HewnCoords
            {
                Data = start + offset,
                Count = Count(components),
                Stride = (nuint)stride,
                Scalar = Scalar,
            };

        [MethodImpl(Inline)]
        internal HewnCoordsOut RoomAt(byte* start, int components) =>
            new HewnCoordsOut
            {
                Data = start + offset,
                Capacity = Count(components),
                Stride = (nuint)stride,
                Scalar = Scalar,
            };

        uint Scalar => scalarSize == sizeof(double) ? HEWN_F64 : HEWN_F32;

        [MethodImpl(Inline)]
        nuint Count(int components)
        {
            if (stride == 0) return (nuint)Whole(length, components);
            Require(offset + (long)components * scalarSize <= stride, "The components do not fit in the record.");
            return (nuint)length;
        }
    }

    /// <summary>Room for coordinates, or coordinates to change in place. See <see cref="Coords"/>.</summary>
    public readonly unsafe ref struct CoordsOut
    {
        readonly Coords view;

        [MethodImpl(Inline)]
        internal CoordsOut(void* pinned, int length, int size, int offset, int scalarSize) =>
            view = new Coords(pinned, length, size, offset, scalarSize);

        [MethodImpl(Inline)]
        public static implicit operator CoordsOut(float[] numbers) => numbers.AsFloats();

        [MethodImpl(Inline)]
        public static implicit operator CoordsOut(double[] numbers) => numbers.AsDoubles();

        [MethodImpl(Inline)]
        public static implicit operator CoordsOut(Double3[] points) => points.AsDoubles();

        [MethodImpl(Inline)]
        public static implicit operator Coords(in CoordsOut room) => room.view;

        [EditorBrowsable(EditorBrowsableState.Never), MethodImpl(Inline)]
        public ref readonly byte GetPinnableReference() => ref view.GetPinnableReference();

        internal bool IsGiven => view.IsGiven;

        [MethodImpl(Inline)]
        internal HewnCoordsOut At(byte* start, int components = 3) => view.RoomAt(start, components);
    }
}
