using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Hewn
{
    /// <summary>
    /// The native block that one thread's calls work in. A call that finds it too small grows it
    /// and runs again, so it soon fits the largest job and then stays as it is.
    /// </summary>
    public sealed unsafe class Scratch
    {
        [ThreadStatic] static Scratch current;

        // In native memory too, so that no call has to pin them.
        internal readonly HewnArena* Arena;
        internal readonly HewnError* Error;

        /// <summary>The calling thread's. Do not hand it to another.</summary>
        public static Scratch Current => current ??= new Scratch();

        /// <summary>The most bytes that it may grow to. A job that needs more throws.</summary>
        public long Limit { get; set; } = IntPtr.Size == 4 ? int.MaxValue : long.MaxValue;

        /// <summary>The most bytes that a call has used since the size was last set.</summary>
        public long Peak => (long)Arena->Peak;

        /// <summary>The bytes in the block. Set it ahead of play, or to 0 to free the block.</summary>
        public long Size
        {
            get => (long)Arena->Size;
            set
            {
                if (this != current) throw new InvalidOperationException("This is another thread's scratch.");
                if (value < 0 || value > Limit) throw new ArgumentOutOfRangeException(nameof(value));
                Marshal.FreeHGlobal((IntPtr)Arena->Memory);
                *Arena = default;
                if (value == 0) return;
                Arena->Memory = (void*)Marshal.AllocHGlobal((IntPtr)value);
                Arena->Size = (nuint)value;
            }
        }

        Scratch()
        {
            Native.CheckVersion();
            Arena = (HewnArena*)Marshal.AllocHGlobal(sizeof(HewnArena) + sizeof(HewnError));
            Error = (HewnError*)(Arena + 1);
            *Arena = default;
        }

        ~Scratch()
        {
            if (Arena != null) Marshal.FreeHGlobal((IntPtr)Arena->Memory);
            Marshal.FreeHGlobal((IntPtr)Arena);
        }

        /// <summary>Whether a call is to run again in a larger block. Other failures throw.</summary>
        [MethodImpl(Native.Inline)]
        internal bool MustRepeat(int status) => status != Native.HEWN_OK && GrowOrThrow(status);

        bool GrowOrThrow(int status)
        {
            if (status != (int)HewnErr.BlockTooSmall || Size >= Limit || Error->Needed > (ulong)Limit)
                throw new HewnException(Error);
            // `Needed` may tell only of the step that failed, and doubling bounds the repeats.
            long half = Math.Max(Math.Max(Size, 32 << 10), (long)Error->Needed);
            Size = half > Limit / 2 ? Limit : 2 * half;
            return true;
        }
    }
}
