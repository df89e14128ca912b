using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Hewn
{
    /// <summary>The whole C API, unchecked. Its rules are at the top of hewn.h.</summary>
    public static unsafe partial class Native
    {
#if UNITY_IOS && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "hewn";
#endif

        internal const MethodImplOptions Inline = MethodImplOptions.AggressiveInlining;

        /// <summary>Throws unless the loaded library fits these declarations.</summary>
        public static void CheckVersion()
        {
            HewnError error;
            Check(hewn_version_check(HEWN_VERSION, &error), &error);
        }

        /// <summary>Throws a <see cref="HewnException"/> if a call has failed.</summary>
        [MethodImpl(Inline)]
        public static void Check(int status, HewnError* error)
        {
            if (status != HEWN_OK) Throw(error);
        }

        internal static int Within(int index, int length) =>
            (uint)index < (uint)length ? index : throw new IndexOutOfRangeException();

        [MethodImpl(Inline)]
        internal static void Require(bool condition, string message)
        {
            if (!condition) Throw(message);
        }

        /// <summary>The number of elements that have <paramref name="each"/> numbers.</summary>
        [MethodImpl(Inline)]
        internal static int Whole(int numbers, int each)
        {
            Require(each > 0 && numbers % each == 0, "The numbers do not make whole elements.");
            return numbers / each;
        }

        /// <summary>A reference to pinned memory that follows it once the pin is gone.</summary>
        [MethodImpl(Inline)]
        internal static ReadOnlySpan<byte> Anchor(void* pinned) =>
            MemoryMarshal.CreateReadOnlySpan(ref *(byte*)pinned, 0);

        internal static HewnBuffer Room(void* data, int capacity) =>
            new HewnBuffer { Data = data, Capacity = (nuint)capacity };

        /// <summary>Null for an empty buffer, which stands for an output that is not wanted.</summary>
        internal static HewnBuffer* Optional(HewnBuffer* buffer) => buffer->Capacity == 0 ? null : buffer;

        // Throwing out of line keeps the checks small enough to inline.
        static void Throw(HewnError* error) => throw new HewnException(error);

        static void Throw(string message) => throw new ArgumentException(message);
    }
}
