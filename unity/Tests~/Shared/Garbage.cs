using System;

namespace Hewn.Tests
{
    static class Garbage
    {
        /// <summary>The bytes that an action allocates once the buffers that it reuses have grown.</summary>
        public static long Of(Action action)
        {
            action();
            long before = GC.GetAllocatedBytesForCurrentThread();
            action();
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }
    }
}
