using System;
using System.Text;

namespace Hewn
{
    /// <summary>A call that Hewn refused. It has left its inputs and outputs as they were.</summary>
    public sealed unsafe class HewnException : Exception
    {
        /// <summary>What went wrong.</summary>
        public HewnErr Kind { get; }

        /// <summary>The argument or buffer at fault, by its name in the C API, or "".</summary>
        public string Subject { get; }

        /// <summary>What <see cref="Index"/> counts.</summary>
        public HewnElement Element { get; }

        /// <summary>The element at fault.</summary>
        public long Index { get; }

        /// <summary>The elements that a short buffer needs room for, or the bytes of a block.</summary>
        public long Needed { get; }

        internal HewnException(HewnError* error) : base(Word(error))
        {
            Kind = (HewnErr)error->Status;
            Subject = Encoding.UTF8.GetString(new ReadOnlySpan<byte>(error->Subject, (int)error->SubjectLength));
            Element = (HewnElement)error->Element;
            Index = (long)error->Index;
            Needed = (long)error->Needed;
        }

        static string Word(HewnError* error)
        {
            const int Longest = 256;
            byte* text = stackalloc byte[Longest];
            int length = (int)Native.hewn_error_message(text, Longest, error);
            return Encoding.UTF8.GetString(text, Math.Min(length, Longest - 1));
        }
    }
}
