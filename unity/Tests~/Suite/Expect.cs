using System;
using System.Runtime.CompilerServices;

namespace Hewn.Tests
{
    /// <summary>Assertions that allocate nothing while they hold.</summary>
    static class Expect
    {
        const double Rounding = 1e-5;

        public static void That(bool condition, [CallerLineNumber] int line = 0)
        {
            if (!condition) throw new Exception($"line {line}");
        }

        public static void Equal(long expected, long actual, [CallerLineNumber] int line = 0)
        {
            if (expected != actual) throw new Exception($"line {line}: {actual} is not {expected}");
        }

        public static void Near(double expected, double actual, [CallerLineNumber] int line = 0)
        {
            if (!(Math.Abs(expected - actual) <= Rounding))
                throw new Exception($"line {line}: {actual} is not {expected}");
        }

        public static void Near(Double3 expected, Double3 actual, [CallerLineNumber] int line = 0)
        {
            if (!((expected - actual).Length <= Rounding))
                throw new Exception($"line {line}: {actual} is not {expected}");
        }

        public static T Throws<T>(Action action, [CallerLineNumber] int line = 0) where T : Exception
        {
            try
            {
                action();
            }
            catch (T thrown)
            {
                return thrown;
            }
            throw new Exception($"line {line}: no {typeof(T).Name} was thrown");
        }
    }
}
