using System;
using static Hewn.Native;

namespace Hewn
{
    /// <summary>What must look the same after filtering or cutting. Each part may be left out.</summary>
    public unsafe ref struct Appearance
    {
        const int MostComponents = 64, ComponentsPerAttribute = 16;
        internal const int MostAttributes = MostComponents / ComponentsPerAttribute;

        /// <summary>A normal for each vertex.</summary>
        public Coords Normals;

        /// <summary>Other numbers of each vertex, such as UVs and colours, side by side.</summary>
        public Coords Attributes;

        /// <summary>How many such numbers each vertex has, from 1 to 64.</summary>
        public int Components;

        /// <summary>The most that one of them may change anywhere.</summary>
        public double Tolerance;

        /// <summary>A number for each triangle, such as its material. Borders between labels stay.</summary>
        public ReadOnlySpan<int> Labels;

        /// <summary>The C form for a mesh, given pinned memory and room for the views.</summary>
        internal readonly HewnAppearance At(
            byte* normals, byte* attributes, int* labels, HewnCoords* normalsView, HewnAttribute* attributeViews,
            nuint vertices, nuint triangles)
        {
            Require(Labels.IsEmpty || (nuint)Labels.Length == triangles, "There is not one label for each triangle.");
            *normalsView = Normals.At(normals);
            return new HewnAppearance
            {
                Normals = Normals.IsGiven ? normalsView : null,
                Labels = (uint*)labels,
                Attributes = attributeViews,
                AttributeCount = Attributes.IsGiven ? Describe(attributes, attributeViews, vertices) : 0,
            };
        }

        readonly nuint Describe(byte* start, HewnAttribute* views, nuint vertices)
        {
            Require(Components >= 1 && Components <= MostComponents, "The attributes need from 1 to 64 components.");
            HewnCoords all = Attributes.At(start, Components);
            Require(all.Count == vertices, "The attributes are not as many as the vertices.");
            int size = all.Scalar == HEWN_F64 ? sizeof(double) : sizeof(float);
            nuint count = 0;
            for (int first = 0; first < Components; first += ComponentsPerAttribute)
            {
                views[count++] = new HewnAttribute
                {
                    Data = (byte*)all.Data + first * size,
                    Stride = all.Stride != 0 ? all.Stride : (nuint)(Components * size),
                    Tolerance = Tolerance,
                    Components = (uint)Math.Min(Components - first, ComponentsPerAttribute),
                    Scalar = all.Scalar,
                };
            }
            return count;
        }
    }
}
