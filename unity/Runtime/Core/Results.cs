namespace Hewn
{
    public partial struct HewnRay
    {
        /// <summary>The points <c>origin + t * direction</c>, for t from 0 to <paramref name="tMax"/>.</summary>
        public HewnRay(Double3 origin, Double3 direction, double tMax = double.PositiveInfinity) =>
            (Origin, Direction, TMin, TMax, Time) = (origin, direction, 0, tMax, 0);

        public readonly Double3 At(double t) => Origin + Direction * t;
    }

    public partial struct HewnHit
    {
        /// <summary>False for a miss.</summary>
        public readonly bool Exists => Element != Native.HEWN_NONE;
    }

    public partial struct HewnClosest
    {
        /// <summary>False if nothing is near enough.</summary>
        public readonly bool Exists => Element != Native.HEWN_NONE;
    }

    public partial struct HewnContact
    {
        /// <summary>False if the two are not within the margin.</summary>
        public readonly bool Exists => Depth > double.NegativeInfinity;
    }
}
