using System;
using System.Runtime.CompilerServices;
using static Hewn.Native;

namespace Hewn
{
    /// <summary>
    /// Describes memory as coordinates, and copies nothing. A span of plain numbers is packed
    /// elements. In a span of structs, each has one element, at an offset in bytes.
    /// </summary>
    public static unsafe class Views
    {
        [MethodImpl(Inline)]
        public static CoordsOut AsFloats<T>(this T[] items, int offset = 0) where T : unmanaged
        {
            fixed (T* first = items) return new CoordsOut(first, items?.Length ?? 0, sizeof(T), offset, sizeof(float));
        }

        [MethodImpl(Inline)]
        public static CoordsOut AsFloats<T>(this Span<T> items, int offset = 0) where T : unmanaged
        {
            fixed (T* first = items) return new CoordsOut(first, items.Length, sizeof(T), offset, sizeof(float));
        }

        [MethodImpl(Inline)]
        public static Coords AsFloats<T>(this ReadOnlySpan<T> items, int offset = 0) where T : unmanaged
        {
            fixed (T* first = items) return new Coords(first, items.Length, sizeof(T), offset, sizeof(float));
        }

        [MethodImpl(Inline)]
        public static CoordsOut AsDoubles<T>(this T[] items, int offset = 0) where T : unmanaged
        {
            fixed (T* first = items) return new CoordsOut(first, items?.Length ?? 0, sizeof(T), offset, sizeof(double));
        }

        [MethodImpl(Inline)]
        public static CoordsOut AsDoubles<T>(this Span<T> items, int offset = 0) where T : unmanaged
        {
            fixed (T* first = items) return new CoordsOut(first, items.Length, sizeof(T), offset, sizeof(double));
        }

        [MethodImpl(Inline)]
        public static Coords AsDoubles<T>(this ReadOnlySpan<T> items, int offset = 0) where T : unmanaged
        {
            fixed (T* first = items) return new Coords(first, items.Length, sizeof(T), offset, sizeof(double));
        }

        /// <summary>Floats at <paramref name="offset"/> in records of a size known only at run time.</summary>
        public static CoordsOut AsFloats(this Span<byte> bytes, int offset, int stride)
        {
            fixed (byte* first = bytes)
                return new CoordsOut(first, Whole(bytes.Length, stride), stride, offset, sizeof(float));
        }

        public static Coords AsFloats(this ReadOnlySpan<byte> bytes, int offset, int stride)
        {
            fixed (byte* first = bytes)
                return new Coords(first, Whole(bytes.Length, stride), stride, offset, sizeof(float));
        }
    }
}
