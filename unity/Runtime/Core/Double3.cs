using System;

namespace Hewn
{
    /// <summary>A point, vector or normal.</summary>
    public struct Double3
    {
        public double X, Y, Z;

        public Double3(double x, double y, double z) => (X, Y, Z) = (x, y, z);

        public readonly double Length => Math.Sqrt(Dot(this));

        public readonly double Dot(Double3 other) => X * other.X + Y * other.Y + Z * other.Z;

        public readonly Double3 Cross(Double3 b) =>
            new Double3(Y * b.Z - Z * b.Y, Z * b.X - X * b.Z, X * b.Y - Y * b.X);

        public static Double3 operator +(Double3 a, Double3 b) => new Double3(a.X + b.X, a.Y + b.Y, a.Z + b.Z);

        public static Double3 operator -(Double3 a, Double3 b) => new Double3(a.X - b.X, a.Y - b.Y, a.Z - b.Z);

        public static Double3 operator *(Double3 a, double k) => new Double3(a.X * k, a.Y * k, a.Z * k);

        public static implicit operator Double3((double X, double Y, double Z) p) => new Double3(p.X, p.Y, p.Z);

        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }
}
