using System;
using System.ComponentModel;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using static Hewn.Native;

namespace Hewn
{
    /// <summary>
    /// Points, normals or UVs to read, in the caller's memory. See <see cref="Views"/>. The default
    /// stands for an argument that is left out.
    /// </summary>
    public readonly unsafe ref struct Coords
    {
        readonly ReadOnlySpan<byte> bytes;
        readonly Records records;

        internal Coords(ReadOnlySpan<byte> bytes, Records records)
        {
            this.bytes = bytes;
            this.records = records;
        }

        public static implicit operator Coords(float[] numbers) => numbers.AsFloats();

        public static implicit operator Coords(double[] numbers) => numbers.AsDoubles();

        public static implicit operator Coords(Double3[] points) => points.AsDoubles();

        [EditorBrowsable(EditorBrowsableState.Never)]
        public ref readonly byte GetPinnableReference() => ref MemoryMarshal.GetReference(bytes);

        internal bool IsGiven => records.ScalarSize != 0;

        /// <summary>The C view, once the memory is pinned at <paramref name="start"/>.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal HewnCoords At(byte* start, int components = 3) => new HewnCoords
        {
            Data = start + records.Offset,
            Count = (nuint)records.Count(components),
            Stride = (nuint)records.Stride,
            Scalar = records.Scalar,
        };
    }

    /// <summary>Room for coordinates, or coordinates to change in place. See <see cref="Coords"/>.</summary>
    public readonly unsafe ref struct CoordsOut
    {
        readonly Span<byte> bytes;
        readonly Records records;

        internal CoordsOut(Span<byte> bytes, Records records)
        {
            this.bytes = bytes;
            this.records = records;
        }

        public static implicit operator CoordsOut(float[] numbers) => numbers.AsFloats();

        public static implicit operator CoordsOut(double[] numbers) => numbers.AsDoubles();

        public static implicit operator CoordsOut(Double3[] points) => points.AsDoubles();

        public static implicit operator Coords(CoordsOut room) => new Coords(room.bytes, room.records);

        [EditorBrowsable(EditorBrowsableState.Never)]
        public ref byte GetPinnableReference() => ref MemoryMarshal.GetReference(bytes);

        internal bool IsGiven => records.ScalarSize != 0;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal HewnCoordsOut At(byte* start, int components = 3) => new HewnCoordsOut
        {
            Data = start + records.Offset,
            Capacity = (nuint)records.Count(components),
            Stride = (nuint)records.Stride,
            Scalar = records.Scalar,
        };
    }

    /// <summary>Where coordinates lie in a span. Hewn trusts this, so it is checked here.</summary>
    readonly struct Records
    {
        /// <summary>The records in the span, or the numbers if there is no stride.</summary>
        readonly int length;

        internal readonly int Stride, Offset, ScalarSize;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal Records(int length, int size, int offset, int scalarSize)
        {
            Require(offset >= 0 && offset <= size - scalarSize, "The offset is outside the record.");
            this.length = length;
            Stride = size == scalarSize ? 0 : size;
            Offset = offset;
            ScalarSize = scalarSize;
        }

        internal uint Scalar => ScalarSize == sizeof(double) ? HEWN_F64 : HEWN_F32;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal int Count(int components)
        {
            if (Stride == 0) return Whole(length, components);
            Require(Offset + (long)components * ScalarSize <= Stride, "The components do not fit in the record.");
            return length;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal static int Whole(int numbers, int each)
        {
            Require(each > 0 && numbers % each == 0, "The numbers do not make whole elements.");
            return numbers / each;
        }
    }

    /// <summary>
    /// Describes memory as coordinates, and copies nothing. A span of plain numbers is packed
    /// elements. In a span of structs, each has one element, at an offset in bytes.
    /// </summary>
    public static unsafe class Views
    {
        public static CoordsOut AsFloats<T>(this T[] items, int offset = 0) where T : unmanaged =>
            Of(items.AsSpan(), offset, sizeof(float));

        public static CoordsOut AsFloats<T>(this Span<T> items, int offset = 0) where T : unmanaged =>
            Of(items, offset, sizeof(float));

        public static Coords AsFloats<T>(this ReadOnlySpan<T> items, int offset = 0) where T : unmanaged =>
            Of(items, offset, sizeof(float));

        public static CoordsOut AsDoubles<T>(this T[] items, int offset = 0) where T : unmanaged =>
            Of(items.AsSpan(), offset, sizeof(double));

        public static CoordsOut AsDoubles<T>(this Span<T> items, int offset = 0) where T : unmanaged =>
            Of(items, offset, sizeof(double));

        public static Coords AsDoubles<T>(this ReadOnlySpan<T> items, int offset = 0) where T : unmanaged =>
            Of(items, offset, sizeof(double));

        /// <summary>Floats at <paramref name="offset"/> in records of a size known only at run time.</summary>
        public static CoordsOut AsFloats<T>(this Span<T> buffer, int offset, int stride) where T : unmanaged
        {
            Span<byte> bytes = MemoryMarshal.AsBytes(buffer);
            return new CoordsOut(bytes, Floats(bytes.Length, offset, stride));
        }

        public static Coords AsFloats<T>(this ReadOnlySpan<T> buffer, int offset, int stride) where T : unmanaged
        {
            ReadOnlySpan<byte> bytes = MemoryMarshal.AsBytes(buffer);
            return new Coords(bytes, Floats(bytes.Length, offset, stride));
        }

        static Records Floats(int bytes, int offset, int stride) =>
            new Records(Records.Whole(bytes, stride), stride, offset, sizeof(float));

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        static CoordsOut Of<T>(Span<T> items, int offset, int scalarSize) where T : unmanaged =>
            new CoordsOut(MemoryMarshal.AsBytes(items), new Records(items.Length, sizeof(T), offset, scalarSize));

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        static Coords Of<T>(ReadOnlySpan<T> items, int offset, int scalarSize) where T : unmanaged =>
            new Coords(MemoryMarshal.AsBytes(items), new Records(items.Length, sizeof(T), offset, scalarSize));
    }
}
