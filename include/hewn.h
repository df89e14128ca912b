// Hewn: a real-time geometry kernel that never touches the heap. MIT OR Apache-2.0.
// Generated from the hewn-ffi crate: edit that, then run
// `HEWN_BLESS=1 cargo test -p hewn-ffi --test header`.
//
// Rules for every function:
// - Outputs come first, then inputs, then the arena, and last `error`, which may be null.
// - The result is HEWN_OK or one of HewnErr. A call that fails leaves its inputs and its outputs
//   as they were, and can be repeated.
// - A pointer that is not null, and the length declared with it, are trusted for the length of
//   the call. All else is checked. A pointer may be null only where its function says so, or where
//   it points to no elements.
// - Memory that a call writes must not overlap its other buffers. Separate fields of interleaved
//   vertices do not overlap. A small struct may be both an input and the result.
// - A `double *` that is a point, vector or normal has 3 elements.
// - Where a mesh is positions and simplices, null simplices mean a soup.
// - A null or zeroed options struct means the safe defaults.
// - `hewn_X_scratch` gives an arena size that is enough for `hewn_X`.
// - Calls that write to different memory may run on different threads.

#ifndef HEWN_H
#define HEWN_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C"
#endif
// The freestanding library calls this on a bug in Hewn. The host defines it; it must not return.
void hewn_fault(void);

// `float` coordinates: the default.
#define HEWN_F32 0

// `double` coordinates.
#define HEWN_F64 1

// `uint32_t` indices: the default.
#define HEWN_U32 0

// `uint16_t` indices.
#define HEWN_U16 1

// The index that stands for "no element" in maps and adjacency tables.
#define HEWN_NONE 4294967295

// The release of this header, as major * 1000000 + minor * 1000 + patch.
#define HEWN_VERSION 1000

// The camera looks along its -z, as in OpenGL.
#define HEWN_RIGHT_HANDED 0

// The camera looks along its +z, as in Direct3D.
#define HEWN_LEFT_HANDED 1

// A vertex with a coordinate that is NaN, infinite or beyond 1e60.
#define HEWN_FINDING_NON_FINITE 0

// A simplex with no area or no volume.
#define HEWN_FINDING_DEGENERATE 1

// A simplex that `hewn_mesh_orient` would flip.
#define HEWN_FINDING_INVERTED 2

// An edge with one triangle.
#define HEWN_FINDING_OPEN_EDGE 3

// An edge with more than two triangles.
#define HEWN_FINDING_NON_MANIFOLD_EDGE 4

// An edge whose two triangles run along it the same way.
#define HEWN_FINDING_FLIPPED_EDGE 5

// All that lies at or below z = 0, in the shape's own frame.
#define HEWN_SHAPE_HALF_PLANE 1

// A ball.
#define HEWN_SHAPE_SPHERE 2

// A cylinder along the shape's own z, with flat ends.
#define HEWN_SHAPE_CYLINDER 3

// All that lies within the radius of a segment along the shape's own z.
#define HEWN_SHAPE_CAPSULE 4

// A box.
#define HEWN_SHAPE_BOX 5

// The surface is closed, and distances are negative within it: the default. Shells may overlap.
#define HEWN_SIDES_SOLID 0

// The surface may be open, and distances are negative behind it.
#define HEWN_SIDES_SHEET 1

// A tree of triangles.
#define HEWN_TREE_TRIANGLES 0

// A tree of points.
#define HEWN_TREE_POINTS 1

// A tree of line segments.
#define HEWN_TREE_SEGMENTS 2

// A tree of solid tetrahedra.
#define HEWN_TREE_TETRAHEDRA 3

// A tree of solid axis-aligned boxes, each given by two opposite corners.
#define HEWN_TREE_BOXES 4

// The build that gives the fastest queries: the default.
#define HEWN_BUILD_QUALITY 0

// The fastest build. Queries give the same answers, a little more slowly.
#define HEWN_BUILD_FAST 1

// Sites spread evenly inside the solid: the default.
#define HEWN_SITES_UNIFORM 0

// Sites inside the solid, ever denser towards an impact.
#define HEWN_SITES_IMPACT 1

// Sites in rings and spokes in one plane, as glass breaks.
#define HEWN_SITES_RADIAL 2

// The collection with a row for each vertex. It always has the column "position".
#define HEWN_VERTICES 0

// The collection with a row for each edge. It always has the column "topology".
#define HEWN_EDGES 1

// The collection with a row for each triangle. It always has the column "topology".
#define HEWN_TRIANGLES 2

// The collection with a row for each tetrahedron. It always has the column "topology".
#define HEWN_TETRAHEDRA 3

// The collection with a row for each placed copy. It always has the column "transform".
#define HEWN_INSTANCES 4

// The collection with one row, about the whole.
#define HEWN_META 5

// A column of `float`.
#define HEWN_KIND_F32 0

// A column of `double`.
#define HEWN_KIND_F64 1

// A column of `int8_t`.
#define HEWN_KIND_I8 2

// A column of `uint8_t`.
#define HEWN_KIND_U8 3

// A column of `int16_t`.
#define HEWN_KIND_I16 4

// A column of `uint16_t`.
#define HEWN_KIND_U16 5

// A column of `int32_t`.
#define HEWN_KIND_I32 6

// A column of `uint32_t`.
#define HEWN_KIND_U32 7

// A column of `int64_t`.
#define HEWN_KIND_I64 8

// A column of `uint64_t`.
#define HEWN_KIND_U64 9

// A column of strings, which has one component.
#define HEWN_KIND_TEXT 10

// A transform leaves the column as it is, unless it is named "position" or "normal".
#define HEWN_ROLE_PLAIN 0

// A transform moves the column's three reals as it moves positions.
#define HEWN_ROLE_POINT 1

// A transform turns and scales the column's three reals, like a velocity.
#define HEWN_ROLE_VECTOR 2

// A transform keeps the column's three reals at right angles to the surface, with length 1.
#define HEWN_ROLE_NORMAL 3

// For `hewn_complex_scratch`: `hewn_complex_weld`.
#define HEWN_OPERATION_WELD 0

// For `hewn_complex_scratch`: `hewn_complex_surface` and `hewn_complex_label_surface`.
#define HEWN_OPERATION_SURFACE 1

// For `hewn_complex_scratch`: `hewn_complex_derive_edges`.
#define HEWN_OPERATION_EDGES 2

// For `hewn_complex_scratch`: `hewn_complex_derive_faces`.
#define HEWN_OPERATION_FACES 3

// For `hewn_complex_scratch`: `hewn_complex_orient`.
#define HEWN_OPERATION_ORIENT 4

// For `hewn_complex_scratch`: `hewn_complex_label_parts` and `hewn_complex_part`.
#define HEWN_OPERATION_PARTS 5

// For `hewn_complex_scratch`: `hewn_complex_vertex_normals`.
#define HEWN_OPERATION_NORMALS 6

// For `hewn_complex_scratch`: `hewn_complex_filter`.
#define HEWN_OPERATION_FILTER 7

// Triangles face out of the solid. A vertex normal that is left behind them is turned round too.
#define HEWN_ORIENT_OUTWARD 0

// Triangles face the way that the vertices' column "normal" does.
#define HEWN_ORIENT_BY_NORMALS 1

// Wavefront OBJ.
#define HEWN_FORMAT_OBJ 1

// STL, in binary or text.
#define HEWN_FORMAT_STL 2

// Stanford PLY, in binary or text.
#define HEWN_FORMAT_PLY 3

// Gmsh MSH. Versions 2.2 and 4.1 are read, in binary or text, and 2.2 text is written.
#define HEWN_FORMAT_MSH 4

// The kind of event that every listener gets just before the steps of a frame.
#define HEWN_EVENT_BEFORE_ADVANCE 4294967294

// The kind of event that every listener gets at the very end of a frame.
#define HEWN_EVENT_AFTER_ADVANCE 4294967295

// An object's first step: the host moves it, as to its tentative positions.
#define HEWN_STAGE_UPDATE 0

// Its second: the colliding geometry follows and is refitted. Collisions are detected next.
#define HEWN_STAGE_REFIT 1

// Its third: the host solves its inner constraints. The responses to collisions come next.
#define HEWN_STAGE_SOLVE 2

// Its fourth: the host completes the motion, as by working out velocities.
#define HEWN_STAGE_FINISH 3

// Its last: every mapped geometry follows.
#define HEWN_STAGE_FOLLOW 4

// The geometry is drawn. An object may have any number of these.
#define HEWN_USE_VISUAL 1

// Collisions test the geometry: its shape, or else its triangles, its edges or its points.
#define HEWN_USE_COLLIDING 2

// The host's solver moves the geometry.
#define HEWN_USE_PHYSICS 4

// The geometry follows no other, and `hewn_object_set_pose` moves it.
#define HEWN_MAP_NONE 0

// It keeps its place relative to the source's transform, and its vertices are left alone.
#define HEWN_MAP_RIGID 1

// Each vertex takes the position of one of the source's.
#define HEWN_MAP_VERTICES 2

// Each vertex keeps its weights in the source's tetrahedron that holds it, or else the nearest.
#define HEWN_MAP_EMBEDDED 3

// What went wrong.
enum HewnErr
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // The block is too small. `needed` is in bytes.
  HEWN_ERR_BLOCK_TOO_SMALL = 1,
  // An output buffer or a fixed table is too small. `needed` is in elements.
  HEWN_ERR_BUFFER_TOO_SMALL = 2,
  // An argument is null, misaligned, overlapping or outside its range.
  HEWN_ERR_INVALID_ARGUMENT = 3,
  // An index refers to an element that does not exist.
  HEWN_ERR_INDEX_OUT_OF_RANGE = 4,
  // A number is NaN or infinite.
  HEWN_ERR_NOT_FINITE = 5,
  // The input is past a documented limit.
  HEWN_ERR_TOO_LARGE = 6,
  // A transform has no inverse.
  HEWN_ERR_SINGULAR = 7,
  // A matrix is not affine.
  HEWN_ERR_PROJECTIVE = 8,
  // There are too few distinct points.
  HEWN_ERR_TOO_FEW_POINTS = 9,
  // All the points lie on one line.
  HEWN_ERR_COLLINEAR = 10,
  // The shape is not convex.
  HEWN_ERR_NOT_CONVEX = 11,
  // The shape has no area or no volume where one is needed.
  HEWN_ERR_DEGENERATE = 12,
  // The surface is open or inconsistently wound where a solid is needed.
  HEWN_ERR_NOT_CLOSED = 13,
  // Nothing has this name.
  HEWN_ERR_NAME_NOT_FOUND = 14,
  // The name is already in use.
  HEWN_ERR_NAME_TAKEN = 15,
  // The column holds another type.
  HEWN_ERR_WRONG_TYPE = 16,
  // The column or collection is built in and cannot be changed in this way.
  HEWN_ERR_PROTECTED = 17,
  // The handle is null or its object has been destroyed.
  HEWN_ERR_STALE_HANDLE = 18,
  // The object is open for writing or in the middle of a frame.
  HEWN_ERR_BUSY = 19,
  // The file is damaged or ambiguous.
  HEWN_ERR_MALFORMED = 20,
  // The input is valid, but of a kind that Hewn does not handle.
  HEWN_ERR_UNSUPPORTED = 21,
  // The steps depend on each other in a circle.
  HEWN_ERR_CYCLE = 22,
  // A callback or sink of the host's reported a failure.
  HEWN_ERR_CALLBACK_FAILED = 23,
  // A bug in Hewn.
  HEWN_ERR_INTERNAL = 24,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum HewnErr HewnErr;
#else
typedef int32_t HewnErr;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What an error's index counts. Lines count from 1 and all else from 0.
enum HewnElement
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // The error names no element.
  HEWN_ELEMENT_NONE = 0,
  // A vertex or point.
  HEWN_ELEMENT_VERTEX = 1,
  // A row of an edge list.
  HEWN_ELEMENT_EDGE = 2,
  // A triangle.
  HEWN_ELEMENT_TRIANGLE = 3,
  // A tetrahedron.
  HEWN_ELEMENT_TETRAHEDRON = 4,
  // The edge between the vertices `index` and `other`.
  HEWN_ELEMENT_VERTEX_PAIR = 5,
  // A polygon of a batch.
  HEWN_ELEMENT_POLYGON = 6,
  // A ring of an outline.
  HEWN_ELEMENT_RING = 7,
  // A Voronoi site.
  HEWN_ELEMENT_SITE = 8,
  // A ray of a batch.
  HEWN_ELEMENT_RAY = 9,
  // An instance.
  HEWN_ELEMENT_INSTANCE = 10,
  // A row of a column or an entry of a list.
  HEWN_ELEMENT_ROW = 11,
  // A step of a scene.
  HEWN_ELEMENT_STEP = 12,
  // A line of a text file.
  HEWN_ELEMENT_LINE = 13,
  // A byte of a binary file.
  HEWN_ELEMENT_BYTE = 14,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum HewnElement HewnElement;
#else
typedef uint32_t HewnElement;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Objects and the steps that advance them. It lies in a store, and to change it is to change that.
typedef struct HewnScene HewnScene;

// A mesh that is ready to be cut, in a block of the host's that must not move. Cutting only reads
// it, so threads may share it. It needs no destroying.
typedef struct HewnSolid HewnSolid;

// Complexes in a block of the host's. Any number of threads may read it, or one may change it.
typedef struct HewnStore HewnStore;

// `HEWN_OK`, or one of `HewnErr`.
typedef int32_t HewnStatus;

// The details of a failure. A call that succeeds leaves it alone.
typedef struct HewnError {
  // What the call returned.
  HewnStatus status;
  // What `index` counts: one of `HewnElement`.
  uint32_t element;
  // The element at fault.
  size_t index;
  // The second vertex, for `HEWN_ELEMENT_VERTEX_PAIR`, or the mesh at fault in a merge.
  size_t other;
  // The bytes that the block needs, or the elements that the buffer needs room for.
  size_t needed;
  // The argument or buffer at fault: static text with no terminator.
  const char *subject;
  // The bytes in `subject`.
  size_t subject_length;
  // The cause: static text with no terminator.
  const char *reason;
  // The bytes in `reason`.
  size_t reason_length;
} HewnError;

// An axis-aligned box that includes its faces. It is empty if `min` exceeds `max` on any axis.
typedef struct HewnBounds {
  // The lowest corner.
  double min[3];
  // The highest corner.
  double max[3];
} HewnBounds;

// The sizes of a box. They are all 0 for an empty one.
typedef struct HewnBoundsMeasures {
  // The centre of the box and of its bounding sphere.
  double centre[3];
  // The radius of the bounding sphere.
  double radius;
  // The diagonal from `min` to `max`.
  double size[3];
  // The volume.
  double volume;
  // The area of the six faces.
  double area;
  // The longest axis, as 0, 1 or 2. The first wins a tie.
  uint32_t longest_axis;
  // 1 if the box is empty, and otherwise 0.
  uint32_t is_empty;
} HewnBoundsMeasures;

// Where a ray is inside a volume.
typedef struct HewnInterval {
  // The `t` at which it enters, or infinity for a miss.
  double enter;
  // The `t` at which it leaves, or minus infinity for a miss.
  double leave;
} HewnInterval;

// The points `origin + t * direction` for `t` from `t_min` to `t_max`, both included.
typedef struct HewnRay {
  // The point at `t = 0`.
  double origin[3];
  // The step for each unit of `t`. It may have any length.
  double direction[3];
  // Where the ray starts.
  double t_min;
  // Where the ray ends: `INFINITY` if it does not.
  double t_max;
  // The moment at which the ray is cast. Hewn carries it for the host.
  double time;
} HewnRay;

// Points, vectors, normals or UVs to read. An element has 3 components unless the function says
// otherwise. With only `data` and `count` set, it describes packed floats.
typedef struct HewnCoords {
  // The first component of the first element.
  const void *data;
  // The number of elements.
  size_t count;
  // The bytes from one element to the next, or 0 if they are packed.
  size_t stride;
  // The bytes from one component to the next, or 0 if they are adjacent. For a column-major
  // matrix, it is the size of a column.
  size_t component_stride;
  // `HEWN_F32` or `HEWN_F64`.
  uint32_t scalar;
} HewnCoords;

// Three unit vectors at right angles, with `x` cross `y` equal to `z`.
typedef struct HewnFrame {
  // The first tangent.
  double x[3];
  // The second tangent.
  double y[3];
  // The direction that the frame was made from.
  double z[3];
} HewnFrame;

// The rays of the next samples in x and y, which give a ray's footprint on a surface.
typedef struct HewnRayDifferential {
  // The origin of the x ray.
  double x_origin[3];
  // The direction of the x ray.
  double x_direction[3];
  // The origin of the y ray.
  double y_origin[3];
  // The direction of the y ray.
  double y_direction[3];
} HewnRayDifferential;

// An invertible affine map. Make it with a `hewn_transform_*` call, which keeps both halves in step.
typedef struct HewnTransform {
  // Four columns of three: the images of x, y and z, and then the translation.
  double matrix[12];
  // The inverse, in the same order.
  double inverse[12];
} HewnTransform;

// Room for coordinates, laid out as `HewnCoords` describes.
typedef struct HewnCoordsOut {
  // The first component of the first element.
  void *data;
  // The number of elements that fit.
  size_t capacity;
  // The bytes from one element to the next, or 0 if they are packed.
  size_t stride;
  // The bytes from one component to the next, or 0 if they are adjacent.
  size_t component_stride;
  // `HEWN_F32` or `HEWN_F64`.
  uint32_t scalar;
  // Set to the number of elements written.
  size_t count;
} HewnCoordsOut;

// Room for simplices, laid out as `HewnIndices` describes.
typedef struct HewnIndicesOut {
  // The first index of the first simplex.
  void *data;
  // The number of simplices that fit.
  size_t capacity;
  // The bytes from one simplex to the next, or 0 if they are packed.
  size_t stride;
  // The bytes from one corner to the next, or 0 if they are adjacent.
  size_t component_stride;
  // `HEWN_U32` or `HEWN_U16`.
  uint32_t index_type;
  // Set to the number of simplices written.
  size_t count;
} HewnIndicesOut;

// Which way a polygon is to wind. With 2 dimensions, the default is anticlockwise about +z.
typedef struct HewnFacing {
  // Roughly where the viewer is, as seen from the polygon. It picks one of the plane's two
  // normals. Zero, or a direction within the plane, leaves the function's default.
  double towards[3];
  // Not 0 if the viewer is to see the polygon wind clockwise.
  uint32_t clockwise;
} HewnFacing;

// Scratch memory. It is all free again when a call returns.
typedef struct HewnArena {
  // The block, at any address and with any contents.
  void *memory;
  // The bytes in the block.
  size_t size;
  // The most bytes that any call has used. Calls raise it; set it to 0 to start again.
  size_t peak;
} HewnArena;

// What became of one polygon of a batch.
typedef struct HewnPolygonResult {
  // What the call for this polygon alone would have returned.
  HewnStatus status;
  // How many indices or triangles it added to the output: none if it failed.
  uint32_t count;
} HewnPolygonResult;

// Room for a packed list of the type that the function names.
typedef struct HewnBuffer {
  // The first element.
  void *data;
  // The number of elements that fit.
  size_t capacity;
  // Set to the number of elements written.
  size_t count;
} HewnBuffer;

// Edges, triangles or tetrahedra to read, as vertex indices. With only `data` and `count` set,
// it describes packed 32-bit indices.
typedef struct HewnIndices {
  // The first index of the first simplex.
  const void *data;
  // The number of simplices, not of indices.
  size_t count;
  // The bytes from one simplex to the next, or 0 if they are packed.
  size_t stride;
  // The bytes from one corner to the next, or 0 if they are adjacent.
  size_t component_stride;
  // `HEWN_U32` or `HEWN_U16`.
  uint32_t index_type;
} HewnIndices;

// What a rigid-body solver needs of a solid whose density is 1.
typedef struct HewnMassProperties {
  // The volume, which is also the mass.
  double volume;
  // The centre of mass, or the middle of the bounds if there is no volume.
  double centre[3];
  // The symmetric 3 x 3 inertia tensor about the centre of mass.
  double inertia[9];
} HewnMassProperties;

// How many faults of each kind a mesh has.
typedef struct HewnValidation {
  // The sum of `counts`, which is 0 for a clean solid.
  size_t total;
  // Indexed by the `HEWN_FINDING_` constants.
  size_t counts[6];
} HewnValidation;

// What each stage of the filter did.
typedef struct HewnFilterReport {
  // The tolerance, or the largest of the parts' default ones.
  double tolerance;
  // A bound on the distance between the two surfaces. It is 0 if every change was exact.
  double deviation;
  // Vertices merged into another at the same place, or across a crack.
  uint64_t welded_vertices;
  // Triangles dropped because they had no area.
  uint64_t degenerate_triangles;
  // Triangles dropped because they repeated another.
  uint64_t repeated_triangles;
  // Triangles added to stitch T-junctions.
  uint64_t stitches;
  // Vertices removed from inside flat regions.
  uint64_t inner_vertices;
  // Vertices removed from straight creases and borders.
  uint64_t border_vertices;
  // Flat regions that were triangulated again.
  uint64_t rebuilt_regions;
} HewnFilterReport;

// Numbers that are interpolated across triangles, such as UVs or colours, for every vertex.
typedef struct HewnAttribute {
  // The first number of the first vertex.
  const void *data;
  // The bytes from one vertex to the next, or 0 if they are packed.
  size_t stride;
  // The most that an interpolated number may change anywhere.
  double tolerance;
  // How many adjacent numbers each vertex has, from 1 to 16.
  uint32_t components;
  // `HEWN_F32` or `HEWN_F64`.
  uint32_t scalar;
} HewnAttribute;

// What must look the same after filtering. Each pointer may be null.
typedef struct HewnAppearance {
  // A normal of any length for each vertex.
  const struct HewnCoords *normals;
  // A number for each triangle, such as its material. Borders between labels stay.
  const uint32_t *labels;
  // Any other attributes of the vertices.
  const struct HewnAttribute *attributes;
  // The number of attributes.
  size_t attribute_count;
} HewnAppearance;

// How far a filtered mesh may differ from its input.
typedef struct HewnFilterOptions {
  // The largest distance between the two surfaces, in world units. 0 gives each connected part
  // a millionth of its diagonal or two ulps of its largest coordinate, whichever is larger.
  double tolerance;
  // The model's scale along its own axes. All zeros mean 1.
  double scale[3];
  // The most that a normal may change, in radians. 0 means one degree.
  double normal_angle;
  // Not 0 for a tolerance of exactly zero, which `tolerance` must then be too.
  uint32_t exact;
} HewnFilterOptions;

// A convex solid, placed in space. Make it with a `hewn_shape_*` call; `centre` may then be set freely.
typedef struct HewnShape {
  // The centre, or a point on a half-plane's surface.
  double centre[3];
  // Its own x, y and z: unit vectors at right angles.
  double axes[9];
  // Half of each side of a box, or a sphere's radius three times. For a cylinder or capsule,
  // the radius twice and then half the length of the axis.
  double half_size[3];
  // One of `HEWN_SHAPE_*`.
  uint32_t kind;
  // 0.
  uint32_t reserved;
} HewnShape;

// A point on a shape's surface.
typedef struct HewnSurfacePoint {
  // Where it is.
  double point[3];
  // The outward unit normal.
  double normal[3];
  // The signed distance from a point, which is negative inside, or the `t` of a ray.
  double distance;
} HewnSurfacePoint;

// A k-DOP: the points whose sums of coordinates lie between limits.
//
// The 13 sums are x, y, z; x+y, x-y, x+z, x-z, y+z, y-z; and x+y+z, x+y-z, x-y+z, x-y-z. Those
// that a volume does not use have infinite limits.
typedef struct HewnSlabs {
  // The least value of each sum.
  double low[13];
  // The greatest value of each sum.
  double high[13];
} HewnSlabs;

// A bounding-volume hierarchy in the host's block, and its place in the world.
//
// The block holds its own copy of the corners and no address. Queries only read it, and take and
// give world space. For another instance, copy this struct and set another transform.
typedef struct HewnTree {
  // The block, at any address. A built one may be moved by any multiple of 8 bytes.
  void *memory;
  // The bytes in the block.
  size_t size;
  // From the tree's own space to the world, or null. It may scale, shear and mirror.
  const struct HewnTransform *transform;
} HewnTree;

// Where two things touch or nearly touch. Moving the first by `depth` along `normal` leaves the
// two just touching.
typedef struct HewnContact {
  // The point of the first that reaches farthest towards the second, or into it.
  double point[3];
  // The unit direction in which the second pushes the first.
  double normal[3];
  // How far the two overlap. It is negative across a gap, and minus infinity for no contact.
  double depth;
  // The weights of three corners of the first's element at its point, then of the second's.
  // Corners that an element lacks, and implicit shapes, have zeros.
  double weights[6];
  // The element of the first and of the second, or `HEWN_NONE` if it is not part of a mesh.
  uint32_t elements[2];
} HewnContact;

// The point of a tree that is closest to another.
typedef struct HewnClosest {
  // The point.
  double point[3];
  // The unit direction in which the distance grows. At no distance, it is the face's normal.
  double normal[3];
  // The distance, or infinity if nothing is near enough.
  double distance;
  // The weight of each corner of the element. Those that it lacks, and those of a box, are 0.
  double weights[4];
  // The element, or `HEWN_NONE` if nothing is near enough.
  uint32_t element;
  // A bit for each corner with a weight: one for a vertex, two for an edge, three for a face.
  uint32_t feature;
} HewnClosest;

// Where a ray meets a triangle, or a face of a tetrahedron or a box.
typedef struct HewnHit {
  // The ray's parameter there, or infinity for a miss.
  double t;
  // The weight of the face's second corner.
  double u;
  // The weight of the face's third corner.
  double v;
  // The unit normal on the face's outer side, whichever side was hit.
  double normal[3];
  // The element, or `HEWN_NONE` for a miss.
  uint32_t element;
  // 0 for a triangle, the opposite corner for a tetrahedron, and for a box, twice the place of
  // its side in -x, +x, -y, +y, -z, +z, or one more.
  uint32_t face;
} HewnHit;

// The differential geometry at a hit, in world space.
typedef struct HewnSurfaceHit {
  // The point.
  double position[3];
  // How far the point can be from the triangle along each axis.
  double error[3];
  // The point, moved a few errors away from the triangle's edges. Spawned rays start beside it.
  double anchor[3];
  // The surface's parameters there.
  double uv[2];
  // dp/du and then dp/dv. Where the UVs have no area, any two unit tangents at right angles.
  double tangents[6];
  // The unit normal of the triangle.
  double normal[3];
  // The unit normal interpolated from the vertices, or else that of the triangle.
  double shading_normal[3];
  // dn/du and then dn/dv of the shading normal.
  double normal_derivatives[6];
  // The triangle.
  uint32_t element;
  // Always 0.
  uint32_t reserved;
} HewnSurfaceHit;

// How far a hit moves from one sample to the next.
typedef struct HewnFootprint {
  // dp/dx and then dp/dy.
  double position[6];
  // du/dx, dv/dx, du/dy and dv/dy.
  double uv[4];
} HewnFootprint;

// The vertices of the input whose attributes a vertex of a piece mixes.
typedef struct HewnSource {
  // The vertices, or `HEWN_NONE` three times on an inner face.
  uint32_t corners[3];
  // The weight of each. They add up to 1.
  float weights[3];
} HewnSource;

// One closed, outward solid, as ranges of the lists in `HewnPiecesOut`.
//
// Its outer surface comes first and its inner faces after, among both its vertices and its
// triangles. Vertices are split at seams and around each inner face, so it is closed by position.
typedef struct HewnPiece {
  // Volume, centre of mass and inertia. An uncapped piece has none.
  struct HewnMassProperties mass;
  // The box around it.
  struct HewnBounds bounds;
  // The cell that it lies in.
  uint32_t cell;
  // Where its vertices start. Its triangles and its hull count vertices from here.
  uint32_t first_vertex;
  // The number of its vertices.
  uint32_t vertex_count;
  // How many of them belong to the outer surface.
  uint32_t outer_vertex_count;
  // Where its triangles start.
  uint32_t first_triangle;
  // The number of its triangles.
  uint32_t triangle_count;
  // How many of them belong to the outer surface.
  uint32_t outer_triangle_count;
  // Where its neighbours start.
  uint32_t first_neighbour;
  // The number of its neighbours.
  uint32_t neighbour_count;
  // Where its hull's triangles start.
  uint32_t first_hull_triangle;
  // The number of its hull's triangles, or 0 if none was asked for.
  uint32_t hull_triangle_count;
  // Always 0.
  uint32_t reserved;
} HewnPiece;

// What lies across one connected inner face. Two pieces that meet in two places have two.
typedef struct HewnNeighbour {
  // The cell on the other side.
  uint32_t cell;
  // The piece on the other side, or `HEWN_NONE` if the call did not make it.
  uint32_t piece;
  // The area of the face.
  double area;
  // The centroid of the face.
  double centre[3];
} HewnNeighbour;

// Where pieces go, one after another in each list. All but `pieces` may be null.
typedef struct HewnPiecesOut {
  // A `HewnPiece` for each piece.
  struct HewnBuffer *pieces;
  // The vertices.
  struct HewnCoordsOut *positions;
  // For each vertex, the normal of a face that uses it. See `hewn_pieces_carry`.
  struct HewnCoordsOut *normals;
  // For each vertex, 2 components: its place in the plane of that normal, in the mesh's units.
  struct HewnCoordsOut *uvs;
  // A `HewnSource` for each vertex.
  struct HewnBuffer *sources;
  // The triangles. Each piece counts its vertices from 0.
  struct HewnIndicesOut *triangles;
  // For each triangle, a `uint32_t`: one of the input with the same plane and label, or
  // `HEWN_NONE` on an inner face.
  struct HewnBuffer *triangle_sources;
  // A `HewnNeighbour` for each inner face.
  struct HewnBuffer *neighbours;
  // The triangles of each piece's convex hull, on the piece's own vertices.
  struct HewnIndicesOut *hulls;
  // The most triangles in a hull: at least 4, or 0 for 255.
  size_t max_hull_triangles;
} HewnPiecesOut;

// How a mesh is to be cut.
typedef struct HewnSolidOptions {
  // How far a face may be from flat, and how near to a cut a vertex counts as on it. 0 means a
  // millionth of the diagonal or two ulps of the largest coordinate, whichever is larger.
  double tolerance;
  // Not 0 to accept an open mesh, and leave every cut open.
  uint32_t uncapped;
  // Not 0 to give each flat face its own vertices, so that the pieces' normals need no carrying.
  uint32_t flat;
} HewnSolidOptions;

// Facts about a solid.
typedef struct HewnSolidInfo {
  // The box around it.
  struct HewnBounds bounds;
  // The bytes at the start of its block that it keeps. The host may use the rest.
  uint64_t bytes;
  // The bytes of the block that making it took.
  uint64_t peak;
  // Its triangles, after filtering.
  uint32_t triangles;
  // 1 if it is convex, which makes cutting faster, and otherwise 0.
  uint32_t is_convex;
} HewnSolidInfo;

// How sites are spread.
typedef struct HewnSitePattern {
  // The impact, or the middle of the rings.
  double centre[3];
  // For rings, the direction in which the cracks run through the solid. All zeros mean z.
  double axis[3];
  // How far from the centre the sites reach. 0 fits the solid.
  double radius;
  // One of `HEWN_SITES_UNIFORM`, `HEWN_SITES_IMPACT` and `HEWN_SITES_RADIAL`.
  uint32_t kind;
} HewnSitePattern;

// A handle to a column of one complex. 0 is no column.
typedef uint64_t HewnColumn;

// A handle to a complex in one store. 0 is no complex.
typedef uint64_t HewnComplex;

// What a column is.
typedef struct HewnColumnInfo {
  // The name, with a terminator. It holds until the column is destroyed.
  const char *name;
  // The number of rows.
  size_t rows;
  // `HEWN_VERTICES` or the like.
  uint32_t collection;
  // `HEWN_KIND_F32` or the like.
  uint32_t kind;
  // The numbers in each row.
  uint32_t components;
  // `HEWN_ROLE_PLAIN` or the like.
  uint32_t role;
  // 1 if a copy holds the same rows, so that writing would clone them first.
  uint32_t is_shared;
  // 1 between `hewn_column_begin_write` and `hewn_column_end_write`.
  uint32_t is_open;
} HewnColumnInfo;

// How to weld a complex. Zeroed, it merges only vertices that are equal in every column.
typedef struct HewnComplexWeldOptions {
  // The furthest that a vertex may move.
  double tolerance;
  // If not 0, vertices whose attributes differ merge too, and keep those of the first.
  uint32_t ignore_attributes;
} HewnComplexWeldOptions;

// An output vertex that takes its position from its source, and its attributes from elsewhere.
typedef struct HewnBlend {
  // The weight of each corner. They add up to 1.
  double weights[3];
  // The input vertices whose attributes it mixes.
  uint32_t corners[3];
  // The output vertex.
  uint32_t vertex;
} HewnBlend;

// New triangles, and where in a complex each of them and their vertices came from.
typedef struct HewnSourceMap {
  // The new triangles, on the new vertices.
  const struct HewnIndices *triangles;
  // The source of each new triangle, or `HEWN_NONE` for each column's default.
  const uint32_t *triangle_sources;
  // The source of each new vertex, or `HEWN_NONE` for each column's default.
  const uint32_t *vertex_sources;
  // The number of new vertices.
  size_t vertex_count;
  // New vertices whose attributes are mixed from three old ones instead.
  const struct HewnBlend *blends;
  // The number of blends.
  size_t blend_count;
  // Where the new vertices are. If null, each is where its source is, or else at its blend.
  const struct HewnCoords *positions;
} HewnSourceMap;

// What a complex holds.
typedef struct HewnComplexInfo {
  // The rows of each collection, indexed by `HEWN_VERTICES` and the like.
  size_t rows[6];
  // The columns of each collection.
  size_t columns[6];
  // 3 if there are tetrahedra, or else 2 if there are triangles, 1 if there are edges, or 0.
  uint32_t dim;
  // The kind of shape if the geometry is implicit, or 0.
  uint32_t uid;
} HewnComplexInfo;

// The memory that `hewn_file_read` needs.
typedef struct HewnReadSizes {
  // The bytes of a block for a store of up to 4 complexes that holds the result.
  size_t store;
  // The bytes of the arena's block.
  size_t scratch;
} HewnReadSizes;

// How to read a file.
typedef struct HewnReadOptions {
  // 32 or 64 stores positions, normals and UVs as `float` or `double`. 0 takes what loses
  // nothing: `float` for binary floats, and `double` for text and binary doubles.
  uint32_t bits;
  // Not 0 leaves out the normals and UVs of an OBJ file, and the UVs of a PLY file's faces.
  // Then no vertex is split along a seam, and the vertices are exactly the file's.
  uint32_t bare;
} HewnReadOptions;

// Takes the next `size` bytes of a file, from 1 to 4096, and returns 0.
//
// Any other result stops the call with `HEWN_ERR_CALLBACK_FAILED`. A sink may call Hewn, and may
// change or destroy the complex: the file is of the complex as it was. It must not throw or jump.
typedef int32_t (*HewnSink)(void *context, const void *bytes, size_t size);

// How to write a file.
typedef struct HewnWriteOptions {
  // Not 0 writes STL and PLY as text, and not in binary. OBJ and MSH are always text.
  uint32_t text;
} HewnWriteOptions;

// A handle to a step of one scene. 0 is no step.
typedef uint64_t HewnStep;

// A handle to an object of one scene. 0 is no object.
typedef uint64_t HewnObject;

// A message to an object.
typedef struct HewnEvent {
  // What it means. The host may use any number below `HEWN_EVENT_BEFORE_ADVANCE`.
  uint32_t kind;
  // 0.
  uint32_t reserved;
  // The sender, or 0.
  HewnObject from;
  // The receiver, or 0 for every object that listens.
  HewnObject to;
  // Any whole number, such as an element or a handle.
  uint64_t value;
  // Any numbers, such as a point and a force.
  double data[4];
} HewnEvent;

// What a callback is called for. Its pointers hold until the callback returns.
typedef struct HewnTask {
  // The frame's length of time.
  double dt;
  // The step, or 0 for an event.
  HewnStep step;
  // The object or interaction that owns the step, or the object that gets the event, or 0.
  uint64_t owner;
  // The scene.
  struct HewnScene *scene;
  // The event, or null for a step.
  const struct HewnEvent *event;
  // In a step that a collision owns, what it last detected.
  const struct HewnContact *contacts;
  // The number of `contacts`.
  size_t contact_count;
} HewnTask;

// A step or a listener of the host's. It returns 0, or anything else to stop the frame.
//
// It may call Hewn. It must not throw or jump: in C++, wrap it in a `hewn::Callback`.
typedef int32_t (*HewnCallback)(void *user, const struct HewnTask *task);

// A handle to an interaction of one scene. 0 is no interaction.
typedef uint64_t HewnInteraction;

// A collision, and the steps that it has inserted.
typedef struct HewnCollision {
  // The interaction.
  HewnInteraction interaction;
  // Finds the contacts, between each object's `HEWN_STAGE_REFIT` and `HEWN_STAGE_SOLVE`.
  HewnStep detect;
  // Runs the host's response, between each object's `HEWN_STAGE_SOLVE` and `HEWN_STAGE_FINISH`.
  HewnStep respond;
} HewnCollision;

// A complex with one instance, as a part of an object.
typedef struct HewnGeometry {
  // The complex, which stays the host's to change and destroy.
  HewnComplex handle;
  // Any of `HEWN_USE_*`, joined by `|`.
  uint32_t uses;
  // 1 promises that only its transform will change, which saves refitting its tree.
  uint32_t is_rigid;
  // One of `HEWN_MAP_*`.
  uint32_t map;
  // The geometry that it follows, counting the object's from 0 in the order of their adding.
  uint32_t source;
  // For `HEWN_MAP_VERTICES`, the source's vertex for each of its own, or null for the nearest.
  const uint32_t *vertices;
  // The number of `vertices`.
  size_t vertex_count;
} HewnGeometry;

// How much a scene can hold at once: up to 2^18 of each.
typedef struct HewnSceneCapacity {
  // Objects.
  size_t objects;
  // Collisions and interactions of the host's.
  size_t interactions;
  // Steps besides those that come with an object or a collision.
  size_t steps;
  // Events that have been posted and not yet delivered.
  size_t events;
} HewnSceneCapacity;

// How a scene has fared.
typedef struct HewnSceneInfo {
  // How many events a full queue has refused.
  uint64_t overflows;
  // The step at which the last frame stopped, or 0 if it ended or a listener stopped it.
  HewnStep failed_step;
  // The object or interaction that owns that step, or the object of that listener, or 0.
  uint64_t failed_owner;
  // What the callback returned, if one stopped the last frame, and otherwise 0.
  int32_t failed_status;
  // 1 in the middle of a frame.
  uint32_t is_running;
} HewnSceneInfo;

// A convex polyhedron, as ranges of lists. An empty cell has no vertices and no faces.
typedef struct HewnCell {
  // Where its vertices start. Its corners count vertices from here.
  uint64_t first_vertex;
  // Where its faces start.
  uint64_t first_face;
  // Where its corners start. Its faces count corners from here.
  uint64_t first_corner;
  // The number of its vertices.
  uint32_t vertex_count;
  // The number of its faces.
  uint32_t face_count;
} HewnCell;

// A face of a cell.
typedef struct HewnCellFace {
  // The site on the other side, or `HEWN_NONE` for the container.
  uint32_t neighbour;
  // Where the face starts among its cell's corners.
  uint32_t first;
  // How many corners it has. They run anticlockwise from outside.
  uint32_t count;
} HewnCellFace;

// One fault of a mesh.
typedef struct HewnFinding {
  // One of the `HEWN_FINDING_` constants.
  uint32_t kind;
  // The vertex, the simplex, or the vertex at which the edge starts.
  uint32_t index;
  // The vertex at which the edge ends, or `HEWN_NONE`.
  uint32_t other;
} HewnFinding;

// A point that was added where two edges cross.
typedef struct HewnPolygonCrossing {
  // Where it is. With 2 dimensions, z is 0.
  double position[3];
  // How far it is from the first of `between` to the second, from 0 to 1.
  double along;
  // The points, or earlier crossings, from which to interpolate its attributes.
  uint32_t between[2];
} HewnPolygonCrossing;

// The call succeeded.
#define HEWN_OK 0

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Words an error, as in "triangle 7: uses a vertex that does not exist".
//
// Like `snprintf`, it writes at most `capacity` bytes, terminator included, and returns the
// length of the whole message. 256 bytes hold any message. A null or zeroed `error` gives
// "no error". `message` may be null.
size_t hewn_error_message(char *message, size_t capacity, const struct HewnError *error);

// The release of the library, in the form of `HEWN_VERSION`.
uint32_t hewn_version(void);

// Checks that the library fits the header: pass `HEWN_VERSION`. Only the patch may differ.
HewnStatus hewn_version_check(uint32_t header, struct HewnError *error);

// The box that holds nothing.
HewnStatus hewn_bounds_empty(struct HewnBounds *result, struct HewnError *error);

// The smallest box that holds `bounds` and `point`.
HewnStatus hewn_bounds_include(struct HewnBounds *result,
                               const struct HewnBounds *bounds,
                               const double *point,
                               struct HewnError *error);

// The smallest box that holds `a` and `b`.
HewnStatus hewn_bounds_union(struct HewnBounds *result,
                             const struct HewnBounds *a,
                             const struct HewnBounds *b,
                             struct HewnError *error);

// The points that are in both `a` and `b`.
HewnStatus hewn_bounds_intersection(struct HewnBounds *result,
                                    const struct HewnBounds *a,
                                    const struct HewnBounds *b,
                                    struct HewnError *error);

// The box with each face moved out by `margin`, or in if it is negative. Empty stays empty.
HewnStatus hewn_bounds_expand(struct HewnBounds *result,
                              const struct HewnBounds *bounds,
                              double margin,
                              struct HewnError *error);

// 1 if `a` and `b` share a point, and otherwise 0.
HewnStatus hewn_bounds_overlap(uint32_t *result,
                               const struct HewnBounds *a,
                               const struct HewnBounds *b,
                               struct HewnError *error);

// 1 if `point` is in or on the box, and otherwise 0.
HewnStatus hewn_bounds_contain(uint32_t *result,
                               const struct HewnBounds *bounds,
                               const double *point,
                               struct HewnError *error);

// 1 if all of `b` is in `a`, and otherwise 0.
HewnStatus hewn_bounds_enclose(uint32_t *result,
                               const struct HewnBounds *a,
                               const struct HewnBounds *b,
                               struct HewnError *error);

// The volume, area, longest axis and bounding sphere of a box that is empty or within 1e60.
HewnStatus hewn_bounds_measure(struct HewnBoundsMeasures *result,
                               const struct HewnBounds *bounds,
                               struct HewnError *error);

// Where `ray` is inside the box, within its own interval. A ray along a face is inside.
HewnStatus hewn_bounds_ray_interval(struct HewnInterval *result,
                                    const struct HewnBounds *bounds,
                                    const struct HewnRay *ray,
                                    struct HewnError *error);

// The distance between the points `a` and `b`.
HewnStatus hewn_point_distance(double *distance,
                               const double *a,
                               const double *b,
                               struct HewnError *error);

// The point that is the sum of each of `points` times its entry in `weights`.
HewnStatus hewn_points_weighted_sum(double *sum,
                                    const struct HewnCoords *points,
                                    const double *weights,
                                    struct HewnError *error);

// A frame whose `z` points along the vector `direction`, which may have any length but zero.
HewnStatus hewn_frame_from_z(struct HewnFrame *frame,
                             const double *direction,
                             struct HewnError *error);

// The point of `ray` at `t`.
HewnStatus hewn_ray_at(double *point, const struct HewnRay *ray, double t, struct HewnError *error);

// The differential of `ray` for samples that are `spacing` times as far apart.
HewnStatus hewn_ray_scale_differential(struct HewnRayDifferential *scaled,
                                       const struct HewnRay *ray,
                                       const struct HewnRayDifferential *differential,
                                       double spacing,
                                       struct HewnError *error);

// The transform that changes nothing.
HewnStatus hewn_transform_identity(struct HewnTransform *result, struct HewnError *error);

// Moves by (`x`, `y`, `z`).
HewnStatus hewn_transform_translate(struct HewnTransform *result,
                                    double x,
                                    double y,
                                    double z,
                                    struct HewnError *error);

// Scales each axis about the origin. A negative factor mirrors, and 0 is an error.
HewnStatus hewn_transform_scale(struct HewnTransform *result,
                                double x,
                                double y,
                                double z,
                                struct HewnError *error);

// Turns about the vector `axis`: about z, a positive angle takes x towards y.
HewnStatus hewn_transform_rotate(struct HewnTransform *result,
                                 const double *axis,
                                 double radians,
                                 struct HewnError *error);

// `hewn_transform_rotate` in degrees. Quarter turns about x, y or z are exact.
HewnStatus hewn_transform_rotate_degrees(struct HewnTransform *result,
                                         const double *axis,
                                         double degrees,
                                         struct HewnError *error);

// The rotation of a quaternion of any length but zero.
HewnStatus hewn_transform_from_quaternion(struct HewnTransform *result,
                                          double x,
                                          double y,
                                          double z,
                                          double w,
                                          struct HewnError *error);

// From the 16 numbers of a column-major 4 x 4 matrix. A singular or projective one is an error.
HewnStatus hewn_transform_from_matrix(struct HewnTransform *result,
                                      const double *matrix,
                                      struct HewnError *error);

// From world space to that of a camera at the point `eye` that faces the point `target`, with y
// towards the vector `up`. `hand` is `HEWN_RIGHT_HANDED` or `HEWN_LEFT_HANDED`.
HewnStatus hewn_transform_look_at(struct HewnTransform *result,
                                  const double *eye,
                                  const double *target,
                                  const double *up,
                                  uint32_t hand,
                                  struct HewnError *error);

// The transform that applies `first` and then `second`: the product `second * first`.
HewnStatus hewn_transform_compose(struct HewnTransform *result,
                                  const struct HewnTransform *second,
                                  const struct HewnTransform *first,
                                  struct HewnError *error);

// The transform that undoes `transform`.
HewnStatus hewn_transform_invert(struct HewnTransform *result,
                                 const struct HewnTransform *transform,
                                 struct HewnError *error);

// 1 if the transform swaps left and right, so that faces must be rewound, and otherwise 0.
HewnStatus hewn_transform_mirrors(uint32_t *result,
                                  const struct HewnTransform *transform,
                                  struct HewnError *error);

// Transforms a ray. Each `t` names the same point before and after.
HewnStatus hewn_ray_transform(struct HewnRay *result,
                              const struct HewnRay *ray,
                              const struct HewnTransform *transform,
                              struct HewnError *error);

// Transforms the differential of `ray`.
HewnStatus hewn_ray_transform_differential(struct HewnRayDifferential *result,
                                           const struct HewnRay *ray,
                                           const struct HewnRayDifferential *differential,
                                           const struct HewnTransform *transform,
                                           struct HewnError *error);

// The smallest box around the transformed corners of `bounds`.
HewnStatus hewn_bounds_transform(struct HewnBounds *result,
                                 const struct HewnBounds *bounds,
                                 const struct HewnTransform *transform,
                                 struct HewnError *error);

// The box around `points`. An error names the first point that is not finite.
HewnStatus hewn_points_bounds(struct HewnBounds *bounds,
                              const struct HewnCoords *points,
                              struct HewnError *error);

// Transforms points, and bounds the results in the same pass.
//
// `out` needs room for every point, and may describe the same memory as `points`. If `points` is
// null, the `capacity` elements of `out` are transformed in place. `bounds` may be null. A
// coordinate that is NaN stays NaN, and is left out of the box.
HewnStatus hewn_points_transform(struct HewnCoordsOut *out,
                                 struct HewnBounds *bounds,
                                 const struct HewnCoords *points,
                                 const struct HewnTransform *transform,
                                 struct HewnError *error);

// Transforms vectors, which translation leaves alone. The buffers are as in `hewn_points_transform`.
HewnStatus hewn_vectors_transform(struct HewnCoordsOut *out,
                                  const struct HewnCoords *vectors,
                                  const struct HewnTransform *transform,
                                  struct HewnError *error);

// Transforms normals and scales them to length 1. Zero stays zero. The buffers are as in
// `hewn_points_transform`.
HewnStatus hewn_normals_transform(struct HewnCoordsOut *out,
                                  const struct HewnCoords *normals,
                                  const struct HewnTransform *transform,
                                  struct HewnError *error);

// `hewn_points_transform` and `hewn_normals_transform` in one pass over memory.
HewnStatus hewn_vertices_transform(struct HewnCoordsOut *out_positions,
                                   struct HewnCoordsOut *out_normals,
                                   struct HewnBounds *bounds,
                                   const struct HewnCoords *positions,
                                   const struct HewnCoords *normals,
                                   const struct HewnTransform *transform,
                                   struct HewnError *error);

// Checks a mesh and transforms it in place. If the transform mirrors, the simplices are rewound
// so that faces stay outward.
//
// Each buffer holds `capacity` elements. `corners` is 3 for triangles and 4 for tetrahedra.
// `normals` and `bounds` may be null.
HewnStatus hewn_mesh_transform(struct HewnCoordsOut *positions,
                               struct HewnCoordsOut *normals,
                               struct HewnIndicesOut *simplices,
                               struct HewnBounds *bounds,
                               uint32_t corners,
                               const struct HewnTransform *transform,
                               struct HewnError *error);

// Sorts the points of a convex polygon about their centroid.
//
// `order` gets their indices, one to an element. `dimensions` is 2, or 3 for any plane in space,
// whose default normal is the one with its largest component positive. Points that are not convex
// are still sorted by angle. The errors are `HEWN_ERR_TOO_FEW_POINTS` and `HEWN_ERR_COLLINEAR`.
// `order` needs room for every point. `facing` may be null, and so may `arena` up to 16 points.
HewnStatus hewn_convex_sort(struct HewnIndicesOut *order,
                            const struct HewnCoords *points,
                            uint32_t dimensions,
                            const struct HewnFacing *facing,
                            struct HewnArena *arena,
                            struct HewnError *error);

// Sorts as `hewn_convex_sort` does, and fans the polygon into triangles.
//
// Every triangle has area and every distinct point is used. Points that are not convex give
// `HEWN_ERR_NOT_CONVEX`. `triangles` needs room for 2 fewer than there are points.
HewnStatus hewn_convex_fan(struct HewnIndicesOut *triangles,
                           const struct HewnCoords *points,
                           uint32_t dimensions,
                           const struct HewnFacing *facing,
                           struct HewnArena *arena,
                           struct HewnError *error);

// `hewn_convex_sort` for `count` polygons that follow each other in `points`, with `sizes` points
// each.
//
// The indices count from the start of `points`. A bad polygon adds nothing to `order`, and does
// not stop the rest or fail the call: see its entry of `results`, which has `count` elements.
HewnStatus hewn_convex_sort_batch(struct HewnIndicesOut *order,
                                  struct HewnPolygonResult *results,
                                  const struct HewnCoords *points,
                                  uint32_t dimensions,
                                  const uint32_t *sizes,
                                  size_t count,
                                  const struct HewnFacing *facing,
                                  struct HewnArena *arena,
                                  struct HewnError *error);

// `hewn_convex_fan` for many polygons, in the manner of `hewn_convex_sort_batch`.
HewnStatus hewn_convex_fan_batch(struct HewnIndicesOut *triangles,
                                 struct HewnPolygonResult *results,
                                 const struct HewnCoords *points,
                                 uint32_t dimensions,
                                 const uint32_t *sizes,
                                 size_t count,
                                 const struct HewnFacing *facing,
                                 struct HewnArena *arena,
                                 struct HewnError *error);

// The arena size for sorting or fanning polygons of up to `largest` points: 0 up to 16.
size_t hewn_convex_scratch(size_t largest);

// The constrained Delaunay triangulation of the region that rings bound by the even-odd rule.
//
// `points` have 2 `dimensions`, or 3 for any plane in space, whose default normal is the one about
// which the first ring winds anticlockwise. `rings` has the number of points in each ring, and
// points after the last ring are inner points. With a `ring_count` of 0, all points make one ring.
// Rings may wind either way, touch, nest and cross. `constraints` are pairs of points to join.
//
// `crossings` gets a `HewnPolygonCrossing` for each point that is added. `triangles` number these
// after the given points, and need room for 2 for each point and crossing. `constraints` and
// `facing` may be null. So may `crossings`, which then counts as having no room.
HewnStatus hewn_polygon_triangulate(struct HewnIndicesOut *triangles,
                                    struct HewnBuffer *crossings,
                                    const struct HewnCoords *points,
                                    uint32_t dimensions,
                                    const uint32_t *rings,
                                    size_t ring_count,
                                    const struct HewnIndices *constraints,
                                    const struct HewnFacing *facing,
                                    struct HewnArena *arena,
                                    struct HewnError *error);

// The arena size for `hewn_polygon_triangulate` if no edges cross. As an estimate, count 4 more
// points for each crossing.
size_t hewn_polygon_triangulate_scratch(size_t points, size_t constraints);

// `hewn_polygon_triangulate` for `count` polygons that follow each other in `points` and in
// `rings`, with `ring_counts` rings each.
//
// The indices count from the start of `points`. A bad polygon adds no triangles, and does not stop
// the rest or fail the call: see its entry of `results`, which has `count` elements.
HewnStatus hewn_polygon_triangulate_batch(struct HewnIndicesOut *triangles,
                                          struct HewnBuffer *crossings,
                                          struct HewnPolygonResult *results,
                                          const struct HewnCoords *points,
                                          uint32_t dimensions,
                                          const uint32_t *rings,
                                          size_t ring_count,
                                          const uint32_t *ring_counts,
                                          size_t count,
                                          const struct HewnFacing *facing,
                                          struct HewnArena *arena,
                                          struct HewnError *error);

// The arena size for `hewn_polygon_triangulate_batch`, if no edges cross and no polygon has more
// than `largest` points.
size_t hewn_polygon_triangulate_batch_scratch(size_t points, size_t polygons, size_t largest);

// Extrudes a triangulated polygon along the vector `offset` into a closed, outward solid.
//
// The triangles of `cap` all wind the same way, and `points` have 2 or 3 `dimensions`.
// `positions`, which always have 3, get the points that the cap uses and then the same at the far
// end. `sources` gets the index (`uint32_t`) of the point that each came from. `triangles` gets
// the near cap, the far cap and the walls. Room for 2 positions for each point is enough, and for
// 2 triangles for each triangle of the cap and each edge of its border. `sources` may be null.
HewnStatus hewn_polygon_extrude(struct HewnCoordsOut *positions,
                                struct HewnIndicesOut *triangles,
                                struct HewnBuffer *sources,
                                const struct HewnCoords *points,
                                uint32_t dimensions,
                                const struct HewnIndices *cap,
                                const double *offset,
                                struct HewnArena *arena,
                                struct HewnError *error);

// The arena size for `hewn_polygon_extrude`, given the number of points and of the cap's triangles.
size_t hewn_polygon_extrude_scratch(size_t points, size_t triangles);

// Parts a convex polygon into the cells that are nearest to each site.
//
// `sites`, `border` and `corners` have 2 components. The points of `border`, such as the corners
// of a box, may come in any order. The cell of site `s` has the `corners` from `starts[s]` up to
// `starts[s + 1]`, anticlockwise. It has none if the site repeats an earlier one or is nearest to
// no part of the polygon. `neighbours` gets the site across the edge from each corner to the next,
// or `HEWN_NONE` along the border.
//
// `starts` needs room for a `uint32_t` more than there are sites. For `corners`, and for the
// `uint32_t` of `neighbours`, 6 for each site and 1 for each point of the border are enough.
// `neighbours` may be null.
HewnStatus hewn_polygon_voronoi(struct HewnBuffer *starts,
                                struct HewnCoordsOut *corners,
                                struct HewnBuffer *neighbours,
                                const struct HewnCoords *sites,
                                const struct HewnCoords *border,
                                struct HewnArena *arena,
                                struct HewnError *error);

// The arena size for `hewn_polygon_voronoi`, given the number of sites and of the border's points.
size_t hewn_polygon_voronoi_scratch(size_t sites, size_t border);

// The centre of the circle through the points `a`, `b` and `c`, each of 3 numbers.
//
// Points on a line give `HEWN_ERR_COLLINEAR`.
HewnStatus hewn_triangle_circumcentre(double *result,
                                      const double *a,
                                      const double *b,
                                      const double *c,
                                      struct HewnError *error);

// Merges each point into the first kept point that is within `tolerance` of it. No point moves
// further than that. A tolerance of 0 merges only equal points.
//
// `remap` gets each point's new vertex, as a `uint32_t`: for a soup, that is the index buffer.
// `vertex_count` gets the number of new vertices, `positions` their positions, and `sources` the
// point that each one keeps, as a `uint32_t`. Room for every point is enough in each buffer.
// All outputs but `remap` may be null.
HewnStatus hewn_points_weld(struct HewnBuffer *remap,
                            size_t *vertex_count,
                            struct HewnCoordsOut *positions,
                            struct HewnBuffer *sources,
                            const struct HewnCoords *points,
                            double tolerance,
                            struct HewnArena *arena,
                            struct HewnError *error);

// An arena size that is enough for `hewn_points_weld`.
size_t hewn_points_weld_scratch(size_t points);

// Lists the triangles that are thicker than `tolerance`. With 0, that is all that have any area.
//
// `kept` gets their numbers in order, as `uint32_t`. Room for every triangle is enough. Dropping
// the others can leave a T-junction; `hewn_mesh_filter` drops them and keeps the surface closed.
HewnStatus hewn_mesh_remove_degenerate(struct HewnBuffer *kept,
                                       const struct HewnCoords *positions,
                                       const struct HewnIndices *triangles,
                                       double tolerance,
                                       struct HewnArena *arena,
                                       struct HewnError *error);

// An arena size that is enough for `hewn_mesh_remove_degenerate`.
size_t hewn_mesh_remove_degenerate_scratch(size_t triangles);

// Finds the neighbours of each triangle, by vertex index. Side `3 * t + k` runs from corner `k` of
// triangle `t` to the next corner.
//
// Each buffer needs room for a `uint32_t` for every side. `neighbours` gets the triangle across
// each side, or `HEWN_NONE` unless there is just one and it runs the other way. `next_on_edge`,
// which may be null, gets the next side on the same edge, in a ring: itself on an open edge.
HewnStatus hewn_mesh_neighbours(struct HewnBuffer *neighbours,
                                struct HewnBuffer *next_on_edge,
                                const struct HewnIndices *triangles,
                                size_t vertex_count,
                                struct HewnArena *arena,
                                struct HewnError *error);

// An arena size that is enough for `hewn_mesh_neighbours`.
size_t hewn_mesh_neighbours_scratch(size_t triangles, size_t vertices);

// Lists the triangles at each vertex: those of vertex `v` are `lists[starts[v]]` up to
// `lists[starts[v + 1]]`, in ascending order.
//
// `starts` needs room for `vertex_count + 1` of `uint32_t`, and `lists` for 3 for each triangle.
HewnStatus hewn_mesh_vertex_triangles(struct HewnBuffer *starts,
                                      struct HewnBuffer *lists,
                                      const struct HewnIndices *triangles,
                                      size_t vertex_count,
                                      struct HewnArena *arena,
                                      struct HewnError *error);

// An arena size that is enough for `hewn_mesh_vertex_triangles`.
size_t hewn_mesh_vertex_triangles_scratch(size_t triangles, size_t vertices);

// The convex hull of points, as a closed, outward surface on its corners alone. Points in one
// plane give a polygon with two sides, and points on one line give its ends and no triangles.
//
// `max_triangles` is 0 for no limit, or at least 4; Unity allows 255. A hull that it cuts short
// lies within the full one. `triangles` needs room for the limit or two per point.
//
// `vertices` gets the corners as `uint32_t` indices of points, and `triangles` index that list.
// If `vertices` is null, they index the points.
HewnStatus hewn_points_hull(struct HewnIndicesOut *triangles,
                            struct HewnBuffer *vertices,
                            const struct HewnCoords *points,
                            size_t max_triangles,
                            struct HewnArena *arena,
                            struct HewnError *error);

// The arena size for `hewn_points_hull`.
size_t hewn_points_hull_scratch(size_t points, size_t max_triangles);

// The sum of the triangles' areas.
HewnStatus hewn_mesh_area(double *area,
                          const struct HewnCoords *positions,
                          const struct HewnIndices *triangles,
                          struct HewnError *error);

// The volume, centre of mass and inertia within a closed surface (`corners` is 3) or of
// tetrahedra (4). A surface that is inside out gives a negative volume and inertia; an inverted
// tetrahedron counts like any other.
HewnStatus hewn_mesh_mass_properties(struct HewnMassProperties *mass,
                                     const struct HewnCoords *positions,
                                     const struct HewnIndices *simplices,
                                     uint32_t corners,
                                     struct HewnError *error);

// Each vertex's equal share of the simplices around it: a length (`corners` is 2), an area (3) or
// a volume (4).
//
// `shares` needs room for a `double` per vertex.
HewnStatus hewn_mesh_lumped_volumes(struct HewnBuffer *shares,
                                    const struct HewnCoords *positions,
                                    const struct HewnIndices *simplices,
                                    uint32_t corners,
                                    struct HewnArena *arena,
                                    struct HewnError *error);

// The arena size for `hewn_mesh_lumped_volumes`.
size_t hewn_mesh_lumped_volumes_scratch(size_t vertices);

// Writes `count` meshes as one, each in its own order, so that attributes merge by concatenation.
// Nothing is welded.
//
// `positions` and `simplices` are arrays of `count` views, and `corners` is 2, 3 or 4. The outputs
// need room for the sum of the meshes. An error's `other` is the number of the mesh at fault.
HewnStatus hewn_mesh_merge(struct HewnCoordsOut *out_positions,
                           struct HewnIndicesOut *out_simplices,
                           const struct HewnCoords *positions,
                           const struct HewnIndices *simplices,
                           size_t count,
                           uint32_t corners,
                           struct HewnArena *arena,
                           struct HewnError *error);

// The arena size for `hewn_mesh_merge`.
size_t hewn_mesh_merge_scratch(size_t meshes);

// Writes a copy of a mesh for each of `count` transforms, as `hewn_mesh_merge` would. A mirrored
// copy is rewound to stay outward. `out_normals` and `normals` may both be null.
HewnStatus hewn_mesh_bake_instances(struct HewnCoordsOut *out_positions,
                                    struct HewnCoordsOut *out_normals,
                                    struct HewnIndicesOut *out_simplices,
                                    const struct HewnCoords *positions,
                                    const struct HewnCoords *normals,
                                    const struct HewnIndices *simplices,
                                    uint32_t corners,
                                    const struct HewnTransform *transforms,
                                    size_t count,
                                    struct HewnError *error);

// Unit normals at the vertices, weighted by angle. Where triangles meet at more than
// `crease_radians`, their vertices are split. The copies follow the mesh's own vertices.
//
// `normals` and `vertices`, which gets the source of each as a `uint32_t`, need room for the
// vertices and at most three copies per triangle. `out_triangles` gets the triangles over them.
// An angle of pi or more splits nothing. `vertices` and `out_triangles` may be null unless a
// vertex is split.
HewnStatus hewn_mesh_normals(struct HewnCoordsOut *normals,
                             struct HewnBuffer *vertices,
                             struct HewnIndicesOut *out_triangles,
                             const struct HewnCoords *positions,
                             const struct HewnIndices *triangles,
                             double crease_radians,
                             struct HewnArena *arena,
                             struct HewnError *error);

// The arena size for `hewn_mesh_normals`.
size_t hewn_mesh_normals_scratch(size_t vertices, size_t triangles);

// Rewinds the `capacity` simplices in place, by swapping the last two vertices of some.
//
// Tetrahedra (`corners` is 4) get positive volumes. Triangles (3) are turned to the side of their
// vertices' `normals` or, if that is null, to agree with their neighbours and face out of the
// solid, so that a cavity stays a cavity.
//
// `flipped` gets the simplices that changed as `uint32_t`, and may be null.
HewnStatus hewn_mesh_orient(struct HewnIndicesOut *simplices,
                            struct HewnBuffer *flipped,
                            const struct HewnCoords *positions,
                            const struct HewnCoords *normals,
                            uint32_t corners,
                            struct HewnArena *arena,
                            struct HewnError *error);

// The arena size for `hewn_mesh_orient`. With normals, that for `corners` 4 is enough.
size_t hewn_mesh_orient_scratch(size_t vertices, size_t simplices, uint32_t corners);

// Each edge of triangles (`corners` is 3) or of tetrahedra (4), once, in the order and direction
// of its first use.
//
// `parents` gets the first simplex that has each edge. `of_parent` gets the 3 or 6 edges of each
// simplex, with `HEWN_NONE` from a vertex to itself; `edges` needs no more room than that. Both
// maps hold `uint32_t` and may be null.
HewnStatus hewn_mesh_edges(struct HewnIndicesOut *edges,
                           struct HewnBuffer *parents,
                           struct HewnBuffer *of_parent,
                           const struct HewnCoords *positions,
                           const struct HewnIndices *simplices,
                           uint32_t corners,
                           struct HewnArena *arena,
                           struct HewnError *error);

// The arena size for `hewn_mesh_edges`.
size_t hewn_mesh_edges_scratch(size_t vertices, size_t simplices, uint32_t corners);

// Each face of tetrahedra, once, wound to point out of the first that has it, unless that one is
// inverted. The maps are as in `hewn_mesh_edges`; face k of a tetrahedron is opposite corner k.
HewnStatus hewn_mesh_faces(struct HewnIndicesOut *faces,
                           struct HewnBuffer *parents,
                           struct HewnBuffer *of_parent,
                           const struct HewnCoords *positions,
                           const struct HewnIndices *tetrahedra,
                           struct HewnArena *arena,
                           struct HewnError *error);

// The arena size for `hewn_mesh_faces`.
size_t hewn_mesh_faces_scratch(size_t vertices, size_t tetrahedra);

// The surface of tetrahedra, outward even where they are inverted.
//
// `triangles` needs room for at most four per tetrahedron. `vertices` gets the surface's vertices
// as `uint32_t`, and `triangles` index that list; if it is null, they index `positions`.
// `parents` gets a `uint32_t` per triangle: its tetrahedron. `boundary_faces` gets a `uint8_t`
// per tetrahedron, with bit k set if the face opposite corner k is on the surface. Both may be
// null.
HewnStatus hewn_mesh_surface(struct HewnIndicesOut *triangles,
                             struct HewnBuffer *vertices,
                             struct HewnBuffer *parents,
                             struct HewnBuffer *boundary_faces,
                             const struct HewnCoords *positions,
                             const struct HewnIndices *tetrahedra,
                             struct HewnArena *arena,
                             struct HewnError *error);

// The arena size for `hewn_mesh_surface`.
size_t hewn_mesh_surface_scratch(size_t vertices, size_t tetrahedra);

// Counts the parts that share no vertex, and numbers them in the order of their first simplices.
//
// `corners` is 2, 3 or 4. `of_simplex` and `of_vertex` get each element's part as a `uint32_t`,
// with `HEWN_NONE` for an unused vertex. Both may be null.
HewnStatus hewn_mesh_parts(size_t *count,
                           struct HewnBuffer *of_simplex,
                           struct HewnBuffer *of_vertex,
                           const struct HewnCoords *positions,
                           const struct HewnIndices *simplices,
                           uint32_t corners,
                           struct HewnArena *arena,
                           struct HewnError *error);

// The arena size for `hewn_mesh_parts`.
size_t hewn_mesh_parts_scratch(size_t vertices, size_t simplices);

// Counts and locates the faults of triangles (`corners` is 3) or of tetrahedra (4), whose edges
// are those of their surface. A fault is no error, but an index out of range is.
//
// `findings` gets `total` values of `HewnFinding`, ordered by kind, and may be null.
HewnStatus hewn_mesh_validate(struct HewnValidation *validation,
                              struct HewnBuffer *findings,
                              const struct HewnCoords *positions,
                              const struct HewnIndices *simplices,
                              uint32_t corners,
                              struct HewnArena *arena,
                              struct HewnError *error);

// The arena size for `hewn_mesh_validate`.
size_t hewn_mesh_validate_scratch(size_t vertices, size_t simplices, uint32_t corners);

// Removes the vertices that the mesh's shape and `appearance` do not need. It welds, drops
// triangles that repeat or have no area, and stitches T-junctions. No vertex is moved or invented,
// the surfaces stay within the tolerance of each other, and what was closed stays closed.
//
// `out_positions` and `out_triangles` get the mesh, and `vertex_sources` and `triangle_sources`
// the input element of each of its elements, as `uint32_t`. `blends` gets a `HewnBlend` for each
// vertex that a stitch has put on a seam. Room for the input's triangles and three vertices for
// each is enough, unless stitches add triangles: at most as many again, plus 64.
//
// `appearance`, `options` and every output but `out_triangles` may be null, except that `blends`
// is needed if there are any.
HewnStatus hewn_mesh_filter(struct HewnCoordsOut *out_positions,
                            struct HewnIndicesOut *out_triangles,
                            struct HewnBuffer *vertex_sources,
                            struct HewnBuffer *triangle_sources,
                            struct HewnBuffer *blends,
                            struct HewnFilterReport *report,
                            const struct HewnCoords *positions,
                            const struct HewnIndices *triangles,
                            const struct HewnAppearance *appearance,
                            const struct HewnFilterOptions *options,
                            struct HewnArena *arena,
                            struct HewnError *error);

// An arena size that is enough for `hewn_mesh_filter`, where each vertex has `values` numbers of
// appearance: 3 for a normal, and the components of each attribute.
//
// It allows for the worst input. Most meshes need under 100 bytes a triangle, plus 8 KB.
size_t hewn_mesh_filter_scratch(size_t vertices, size_t triangles, size_t values);

// The smallest box around a shape. A half-plane's is unbounded, on all sides but at most one.
HewnStatus hewn_shape_bounds(struct HewnBounds *result,
                             const struct HewnShape *shape,
                             struct HewnError *error);

// The point of a shape's surface that is closest to `point`, and the signed distance.
HewnStatus hewn_shape_closest_point(struct HewnSurfacePoint *result,
                                    const struct HewnShape *shape,
                                    const double *point,
                                    struct HewnError *error);

// Where `ray` first crosses a shape's surface. From inside, that is on its way out. For a miss,
// the distance is infinite.
HewnStatus hewn_shape_first_hit(struct HewnSurfacePoint *result,
                                const struct HewnShape *shape,
                                const struct HewnRay *ray,
                                struct HewnError *error);

// Where `ray` is inside a shape, within its own interval.
HewnStatus hewn_shape_ray_interval(struct HewnInterval *result,
                                   const struct HewnShape *shape,
                                   const struct HewnRay *ray,
                                   struct HewnError *error);

// All that lies on or behind the plane through `point`. `normal` points out of it.
HewnStatus hewn_shape_half_plane(struct HewnShape *result,
                                 const double *point,
                                 const double *normal,
                                 struct HewnError *error);

// A ball.
HewnStatus hewn_shape_sphere(struct HewnShape *result,
                             const double *centre,
                             double radius,
                             struct HewnError *error);

// A cylinder whose flat ends are centred on two different points.
HewnStatus hewn_shape_cylinder(struct HewnShape *result,
                               const double *from,
                               const double *to,
                               double radius,
                               struct HewnError *error);

// All that lies within `radius` of a segment.
HewnStatus hewn_shape_capsule(struct HewnShape *result,
                              const double *from,
                              const double *to,
                              double radius,
                              struct HewnError *error);

// A box along the world's axes, which reaches `half_size` to each side of `centre`.
HewnStatus hewn_shape_box(struct HewnShape *result,
                          const double *centre,
                          const double *half_size,
                          struct HewnError *error);

// The shape moved by `transform`.
//
// Every shape may be moved, turned, mirrored and scaled evenly. A box may also be stretched along
// its own axes, a cylinder along its axis, and a half-plane in any way. All else is
// `HEWN_ERR_UNSUPPORTED`.
HewnStatus hewn_shape_transform(struct HewnShape *result,
                                const struct HewnShape *shape,
                                const struct HewnTransform *transform,
                                struct HewnError *error);

// The smallest sphere that holds `points`, of which there must be at least one.
HewnStatus hewn_points_sphere(struct HewnShape *result,
                              const struct HewnCoords *points,
                              struct HewnError *error);

// A tight oriented box that holds `points`, of which there must be at least one.
HewnStatus hewn_points_box(struct HewnShape *result,
                           const struct HewnCoords *points,
                           struct HewnError *error);

// The k-DOP around `points` that has 6, 14, 18 or 26 `faces`.
HewnStatus hewn_points_slabs(struct HewnSlabs *result,
                             const struct HewnCoords *points,
                             uint32_t faces,
                             struct HewnError *error);

// 0 if a slab separates `a` and `b`, and otherwise 1. They may have different numbers of faces.
HewnStatus hewn_slabs_overlap(uint32_t *result,
                              const struct HewnSlabs *a,
                              const struct HewnSlabs *b,
                              struct HewnError *error);

// 1 if `point` is in or on the volume, and otherwise 0.
HewnStatus hewn_slabs_contain(uint32_t *result,
                              const struct HewnSlabs *slabs,
                              const double *point,
                              struct HewnError *error);

// Where `ray` is inside the volume, within its own interval.
HewnStatus hewn_slabs_ray_interval(struct HewnInterval *result,
                                   const struct HewnSlabs *slabs,
                                   const struct HewnRay *ray,
                                   struct HewnError *error);

// Lists the pairs of an element of `a` and one of `b` that are within `margin`, as two `uint32_t`
// each, in no set order. With no margin the test is exact, and touching counts.
//
// With a null `b`, the pairs are those within `a`, each once and with its lower element first.
// There, elements that have a corner at one place count only if they are triangles that also meet
// elsewhere, or if they share every corner.
HewnStatus hewn_tree_pairs(struct HewnBuffer *pairs,
                           const struct HewnTree *a,
                           const struct HewnTree *b,
                           double margin,
                           struct HewnArena *arena,
                           struct HewnError *error);

// An arena size that is enough for `hewn_tree_pairs` with room for `capacity` pairs.
size_t hewn_tree_pairs_scratch(size_t capacity);

// Lists a `HewnContact` for each of the `hewn_tree_pairs` of points, segments or triangles.
//
// Across a gap, it joins the closest points. Elements that cross are parted the shortest way that
// does not push them into each other's backs.
HewnStatus hewn_tree_contacts(struct HewnBuffer *contacts,
                              const struct HewnTree *a,
                              const struct HewnTree *b,
                              double margin,
                              struct HewnArena *arena,
                              struct HewnError *error);

// An arena size that is enough for `hewn_tree_contacts` with room for `capacity` contacts.
size_t hewn_tree_contacts_scratch(size_t capacity);

// The deepest of the `hewn_tree_contacts` of two trees within `max_distance`, which may be
// `INFINITY`. For trees that are apart, it joins their closest points, and its depth is minus
// their distance.
HewnStatus hewn_tree_closest_contact(struct HewnContact *result,
                                     const struct HewnTree *a,
                                     const struct HewnTree *b,
                                     double max_distance,
                                     struct HewnError *error);

// The closest point to `point` within `max_distance`, which may be `INFINITY`. A point inside a
// tetrahedron or a box is its own closest point.
HewnStatus hewn_tree_closest_point(struct HewnClosest *result,
                                   const struct HewnTree *tree,
                                   const double *point,
                                   double max_distance,
                                   struct HewnError *error);

// `hewn_tree_closest_point` on triangles, with a distance that is negative inside, and a normal
// that points outwards on both sides. `sides` is `HEWN_SIDES_SOLID` or `HEWN_SIDES_SHEET`.
HewnStatus hewn_tree_signed_distance(struct HewnClosest *result,
                                     const struct HewnTree *tree,
                                     const double *point,
                                     double max_distance,
                                     uint32_t sides,
                                     struct HewnError *error);

// 1 if `point` is inside a tetrahedron, a box, or a closed and consistently wound surface of
// triangles, and otherwise 0. A point on such a surface may give either.
HewnStatus hewn_tree_contains(uint32_t *result,
                              const struct HewnTree *tree,
                              const double *point,
                              struct HewnError *error);

// The tetrahedron or box that holds `point`, or `HEWN_NONE`. There is no gap between neighbours.
//
// `weights` gets the weights of a tetrahedron's 4 corners, or else zeros.
HewnStatus hewn_tree_locate(uint32_t *element,
                            double *weights,
                            const struct HewnTree *tree,
                            const double *point,
                            struct HewnError *error);

// Lists the elements that have a point in `region`, as `uint32_t`, in no set order.
HewnStatus hewn_tree_in_box(struct HewnBuffer *elements,
                            const struct HewnTree *tree,
                            const struct HewnBounds *region,
                            struct HewnArena *arena,
                            struct HewnError *error);

// An arena size that is enough for `hewn_tree_in_box` with room for `capacity` elements.
size_t hewn_tree_in_box_scratch(size_t capacity);

// Lists the elements that have a point in a sphere, as `uint32_t`, in no set order.
HewnStatus hewn_tree_in_sphere(struct HewnBuffer *elements,
                               const struct HewnTree *tree,
                               const double *centre,
                               double radius,
                               struct HewnArena *arena,
                               struct HewnError *error);

// An arena size that is enough for `hewn_tree_in_sphere` with room for `capacity` elements.
size_t hewn_tree_in_sphere_scratch(size_t capacity);

// Where a sphere whose centre moves from `from` to `to` first touches an element. It cannot pass
// through one, however fast or small it is.
//
// `fraction` gets how much of the way is free: 1 with no contact. In `contact` the sphere is
// first. An element that it only grazes does not stop it. One that it overlaps at the start stops
// it at once, with their depth, unless it moves away from that element.
HewnStatus hewn_tree_sweep_sphere(double *fraction,
                                  struct HewnContact *contact,
                                  const struct HewnTree *tree,
                                  const double *from,
                                  const double *to,
                                  double radius,
                                  struct HewnError *error);

// The hit with the least `t`, and of those the lowest element. Both sides of a face are hit, and
// so are its edges: no ray slips between neighbours.
HewnStatus hewn_tree_first_hit(struct HewnHit *result,
                               const struct HewnTree *tree,
                               const struct HewnRay *ray,
                               struct HewnError *error);

// `hewn_tree_first_hit` for each of `count` rays. It is fastest where rays that follow each other
// run close together, as those of a camera or a scanner do.
HewnStatus hewn_tree_first_hits(struct HewnHit *results,
                                const struct HewnTree *tree,
                                const struct HewnRay *rays,
                                size_t count,
                                struct HewnError *error);

// 1 if `ray` hits anything, and otherwise 0. It stops at the first that it finds.
HewnStatus hewn_tree_any_hit(uint32_t *result,
                             const struct HewnTree *tree,
                             const struct HewnRay *ray,
                             struct HewnError *error);

// `hewn_tree_any_hit` for each of `count` rays.
HewnStatus hewn_tree_any_hits(uint32_t *results,
                              const struct HewnTree *tree,
                              const struct HewnRay *rays,
                              size_t count,
                              struct HewnError *error);

// Lists each crossing of `ray` as a `HewnHit`, in order of `t`.
//
// A ray through an edge or a vertex counts as if it passed just beside it, so a whole line crosses
// a closed surface an even number of times.
HewnStatus hewn_tree_all_hits(struct HewnBuffer *hits,
                              const struct HewnTree *tree,
                              const struct HewnRay *ray,
                              struct HewnArena *arena,
                              struct HewnError *error);

// An arena size that is enough for `hewn_tree_all_hits` with room for `capacity` hits.
size_t hewn_tree_all_hits_scratch(size_t capacity);

// The first hit on any of `count` instances. `instance` gets which, or `HEWN_NONE`.
//
// Element `k` of `boxes` must hold `instances[k]`, as its `hewn_tree_bounds` does. Only the
// instances near the ray are read.
HewnStatus hewn_tree_first_hit_among(struct HewnHit *result,
                                     uint32_t *instance,
                                     const struct HewnTree *boxes,
                                     const struct HewnTree *instances,
                                     size_t count,
                                     const struct HewnRay *ray,
                                     struct HewnError *error);

// The surface at a hit on a tree of triangles, in constant time.
//
// The mesh and `transform` are the tree's. `normals` and `uvs` have an element for each vertex,
// of 3 and 2 components. They and `transform` may be null. Only the triangle that was hit is read.
HewnStatus hewn_hit_surface(struct HewnSurfaceHit *result,
                            const struct HewnHit *hit,
                            const struct HewnCoords *positions,
                            const struct HewnIndices *triangles,
                            const struct HewnCoords *normals,
                            const struct HewnCoords *uvs,
                            const struct HewnTransform *transform,
                            struct HewnError *error);

// A ray that leaves a surface on the side that `direction` points to. It cannot hit that point
// again, at any scale.
HewnStatus hewn_hit_spawn(struct HewnRay *result,
                          const struct HewnSurfaceHit *surface,
                          const double *direction,
                          struct HewnError *error);

// As `hewn_hit_spawn`, but the ray reaches the point `target` at `t = 1` and ends there.
HewnStatus hewn_hit_spawn_to(struct HewnRay *result,
                             const struct HewnSurfaceHit *surface,
                             const double *target,
                             struct HewnError *error);

// Where the neighbours of `ray` meet the tangent plane of its hit. If one runs along that plane,
// the error is `HEWN_ERR_DEGENERATE`.
HewnStatus hewn_hit_footprint(struct HewnFootprint *result,
                              const struct HewnSurfaceHit *surface,
                              const struct HewnRay *ray,
                              const struct HewnRayDifferential *differential,
                              struct HewnError *error);

// The bytes that a tree needs for `count` elements of a `HEWN_TREE_*` kind, whose positions are
// `HEWN_F32` or `HEWN_F64`. A triangle takes under 63 as floats, and under 135 as doubles.
size_t hewn_tree_size(uint32_t kind, size_t count, uint32_t scalar);

// Builds a tree of a `HEWN_TREE_*` kind in the block of `tree`, in O(n log n) time on any input.
//
// The block needs `hewn_tree_size` bytes. `build` is `HEWN_BUILD_QUALITY` or `HEWN_BUILD_FAST`.
// The transform plays no part. Float coordinates may not be beyond 1e36.
HewnStatus hewn_tree_build(const struct HewnTree *tree,
                           uint32_t kind,
                           const struct HewnCoords *positions,
                           const struct HewnIndices *simplices,
                           uint32_t build,
                           struct HewnArena *arena,
                           struct HewnError *error);

// An arena size that is enough for `hewn_tree_build`.
size_t hewn_tree_build_scratch(size_t count, uint32_t build);

// Gives a tree the new corners of its elements, in linear time. They must be as many as it was
// built with, and have the same scalar.
//
// Answers stay right however far they move. Once neighbours have drifted apart, building again
// makes queries faster.
HewnStatus hewn_tree_refit(const struct HewnTree *tree,
                           const struct HewnCoords *positions,
                           const struct HewnIndices *simplices,
                           struct HewnError *error);

// A box in the world around all that a tree was last given.
HewnStatus hewn_tree_bounds(struct HewnBounds *result,
                            const struct HewnTree *tree,
                            struct HewnError *error);

// The contact of a point, segment or triangle with a shape, if they are within `margin`.
//
// `corners` holds `count` points, from 1 to 3. With no contact, the depth is minus infinity. An
// infinite margin always gives a contact.
HewnStatus hewn_simplex_contact(struct HewnContact *result,
                                const double *corners,
                                size_t count,
                                const struct HewnShape *shape,
                                double margin,
                                struct HewnError *error);

// Lists a `HewnContact` for each point, segment or triangle of `tree` that is within `margin` of
// `shape`, in no set order. `hewn_tree_contacts_scratch` sizes the arena.
HewnStatus hewn_tree_shape_contacts(struct HewnBuffer *contacts,
                                    const struct HewnTree *tree,
                                    const struct HewnShape *shape,
                                    double margin,
                                    struct HewnArena *arena,
                                    struct HewnError *error);

// The contact of two shapes, as in `hewn_simplex_contact`.
//
// A sphere or capsule meets any shape, and a half-plane any but another. Other pairs are
// `HEWN_ERR_UNSUPPORTED`.
HewnStatus hewn_shape_contact(struct HewnContact *result,
                              const struct HewnShape *a,
                              const struct HewnShape *b,
                              double margin,
                              struct HewnError *error);

// 1 if two boxes, or two shapes that `hewn_shape_contact` takes, share a point, and otherwise 0.
HewnStatus hewn_shape_overlap(uint32_t *result,
                              const struct HewnShape *a,
                              const struct HewnShape *b,
                              struct HewnError *error);

// Interpolates an `attribute` of the input's vertices, with 1 to 4 `components`, at `count`
// vertices of pieces. It leaves the `values` on inner faces as they are, so carry normals and UVs
// over the flat and planar ones. Normals are not brought back to length 1.
HewnStatus hewn_pieces_carry(struct HewnCoordsOut *values,
                             const struct HewnSource *sources,
                             size_t count,
                             const struct HewnCoords *attribute,
                             uint32_t components,
                             struct HewnError *error);

// Links pieces that several calls made. `neighbours` holds those of each of `pieces` in turn, and
// `across` gets a `uint32_t` for each: the place in `pieces` of the piece there, or `HEWN_NONE`.
HewnStatus hewn_pieces_link(struct HewnBuffer *across,
                            const struct HewnPiece *pieces,
                            size_t piece_count,
                            const struct HewnNeighbour *neighbours,
                            size_t neighbour_count,
                            struct HewnArena *arena,
                            struct HewnError *error);

// An arena size that is enough for `hewn_pieces_link`.
size_t hewn_pieces_link_scratch(size_t neighbours);

// The Voronoi cells of at most `cell_count` sites from `first_cell`. Pass 0 and `SIZE_MAX` for all.
//
// They are clipped to `bounds`, and to `a x + b y + c z <= d` for each of `wall_count` rows
// `{a, b, c, d}` of `walls`. A site that repeats an earlier one, or owns no part of that, gets an
// empty cell.
//
// `cells` gets a `HewnCell` for each, `faces` a `HewnCellFace` for each face, and `corners` a
// `uint32_t` for each corner of a face. An average cell has 27 vertices, 16 faces and 81 corners.
HewnStatus hewn_points_voronoi(struct HewnBuffer *cells,
                               struct HewnCoordsOut *vertices,
                               struct HewnBuffer *faces,
                               struct HewnBuffer *corners,
                               const struct HewnCoords *sites,
                               const struct HewnBounds *bounds,
                               const double *walls,
                               size_t wall_count,
                               size_t first_cell,
                               size_t cell_count,
                               struct HewnArena *arena,
                               struct HewnError *error);

// An estimate of the arena size for `cells` cells of `hewn_points_voronoi`.
size_t hewn_points_voronoi_scratch(size_t sites, size_t walls, size_t cells);

// Breaks a solid along the Voronoi cells of `sites`, and gives the pieces in at most `cell_count`
// cells from `first_cell`. Pass 0 and `SIZE_MAX` for all. A cell may hold several pieces, or none.
//
// A cell gives the same bits in any call and on any thread, so a host can stop at its frame budget
// and resume. Each call sorts all the sites again, in linear time. Neighbours are linked to the
// pieces of this call; `hewn_pieces_link` links those of several.
HewnStatus hewn_solid_fracture(const struct HewnPiecesOut *out,
                               const struct HewnSolid *solid,
                               const struct HewnCoords *sites,
                               size_t first_cell,
                               size_t cell_count,
                               struct HewnArena *arena,
                               struct HewnError *error);

// An estimate of the arena size for `cells` cells among `sites` of a solid with `triangles`. For
// a slice, pass 2 for both. The output decides the real size, which the arena's `peak` shows.
size_t hewn_solid_fracture_scratch(size_t triangles, size_t sites, size_t cells);

// Cuts a solid at `a x + b y + c z = d`, where `plane` is `{a, b, c, d}`. The pieces on the side
// where the sum is less than `d` come first and have cell 0. The others have cell 1.
HewnStatus hewn_solid_slice(const struct HewnPiecesOut *out,
                            const struct HewnSolid *solid,
                            const double *plane,
                            struct HewnArena *arena,
                            struct HewnError *error);

// `hewn_plate_create` and `hewn_solid_fracture` in one call, for `sites` of 2 components. The
// arena needs what both of those do.
HewnStatus hewn_plate_shatter(const struct HewnPiecesOut *out,
                              const struct HewnCoords *points,
                              const uint32_t *rings,
                              size_t ring_count,
                              double thickness,
                              const struct HewnCoords *sites,
                              struct HewnArena *arena,
                              struct HewnError *error);

// Prepares a mesh for cutting: filters it, keeping its `appearance`, and checks that it is closed.
// It may be a soup, have cavities and several shells, or cross itself. The mesh is copied.
//
// An open mesh gives `HEWN_ERR_NOT_CLOSED` and names an open edge; `hewn_mesh_validate` lists
// them all. `triangles`, `appearance` and `options` may be null.
HewnStatus hewn_solid_create(const struct HewnSolid **solid,
                             void *block,
                             size_t size,
                             const struct HewnCoords *positions,
                             const struct HewnIndices *triangles,
                             const struct HewnAppearance *appearance,
                             const struct HewnSolidOptions *options,
                             struct HewnError *error);

// An estimate of the block size for `hewn_solid_create`, where each vertex has `values` numbers of
// appearance. It is enough unless the mesh is riddled with T-junctions.
size_t hewn_solid_size(size_t vertices, size_t triangles, size_t values);

// Prepares the plate that runs from z = 0 to `thickness` over an outline: `points` of 2 components,
// in `ring_count` rings of the sizes in `rings`, filled by the even-odd rule. With a `ring_count`
// of 0, all points make one ring.
//
// Voronoi cuts run straight through it, whatever the sites' z. Its pieces have flat normals and
// planar UVs all over. A triangle's source is 0 on the bottom, 1 on the top and 2 on the rim.
HewnStatus hewn_plate_create(const struct HewnSolid **solid,
                             void *block,
                             size_t size,
                             const struct HewnCoords *points,
                             const uint32_t *rings,
                             size_t ring_count,
                             double thickness,
                             struct HewnError *error);

// A block size that is enough for `hewn_plate_create`, if no edges of the outline cross.
size_t hewn_plate_size(size_t points);

// Describes a solid.
HewnStatus hewn_solid_info(struct HewnSolidInfo *info,
                           const struct HewnSolid *solid,
                           struct HewnError *error);

// Makes `count` sites, which are the same on every platform for one `seed`. `pattern` may be null
// for uniform ones. The arena needs 24 bytes for each site, and 8 more.
HewnStatus hewn_solid_sites(struct HewnCoordsOut *sites,
                            const struct HewnSolid *solid,
                            size_t count,
                            const struct HewnSitePattern *pattern,
                            uint64_t seed,
                            struct HewnArena *arena,
                            struct HewnError *error);

// Adds a column with `default_value` in every row, and in the rows that a resize adds.
//
// Each row is `components` numbers of one `kind`, from 1 to 256; a matrix is column-major.
// `default_value` points to one row, or to a string for `HEWN_KIND_TEXT`. If it is null, the
// default is zeros or the empty string. `column` may be null.
HewnStatus hewn_column_create(HewnColumn *column,
                              struct HewnStore *store,
                              HewnComplex handle,
                              uint32_t collection,
                              const char *name,
                              uint32_t kind,
                              uint32_t components,
                              uint32_t role,
                              const void *default_value,
                              struct HewnError *error);

// The column with this name, or `HEWN_ERR_NAME_NOT_FOUND`.
HewnStatus hewn_column_find(HewnColumn *column,
                            const struct HewnStore *store,
                            HewnComplex handle,
                            uint32_t collection,
                            const char *name,
                            struct HewnError *error);

// The column at `index` in a collection, oldest first. `hewn_complex_info` counts them.
HewnStatus hewn_column_at(HewnColumn *column,
                          const struct HewnStore *store,
                          HewnComplex handle,
                          uint32_t collection,
                          size_t index,
                          struct HewnError *error);

// Describes a column.
HewnStatus hewn_column_info(struct HewnColumnInfo *info,
                            const struct HewnStore *store,
                            HewnColumn column,
                            struct HewnError *error);

// Destroys a column that is not open. A position, topology or transform gives
// `HEWN_ERR_PROTECTED`.
HewnStatus hewn_column_destroy(struct HewnStore *store, HewnColumn column, struct HewnError *error);

// An arena size that is enough for one operation on this complex: `HEWN_OPERATION_WELD` or the like.
HewnStatus hewn_complex_scratch(size_t *bytes,
                                const struct HewnStore *store,
                                HewnComplex handle,
                                uint32_t operation,
                                struct HewnError *error);

// Transforms a complex in its own space, before its instances place it.
//
// Each column of vertices or simplices follows its role. If the transform mirrors, triangles and
// tetrahedra are rewound. Implicit geometry takes the transform into its instances' matrices.
HewnStatus hewn_complex_transform(struct HewnStore *store,
                                  HewnComplex handle,
                                  const struct HewnTransform *transform,
                                  struct HewnError *error);

// Makes a complex whose vertices are merged as in `hewn_points_weld`.
//
// Vertices whose attributes differ stay apart, but move to the same place, so that no seam opens.
// A simplex that loses a corner is dropped. `options` may be null.
HewnStatus hewn_complex_weld(HewnComplex *result,
                             struct HewnStore *store,
                             HewnComplex source,
                             const struct HewnComplexWeldOptions *options,
                             struct HewnArena *arena,
                             struct HewnError *error);

// Makes a complex with one unmoved instance, which holds a placed copy of the geometry for each
// instance of `source`. The instances' attributes move to their vertices.
HewnStatus hewn_complex_bake(HewnComplex *result,
                             struct HewnStore *store,
                             HewnComplex source,
                             struct HewnError *error);

// Makes a complex with the rows of `count` others, in order, each baked first.
//
// Rows get the default of a column that their part lacks. Columns of one name must have one type,
// except that floats widen to doubles. Implicit parts must be of one kind, and keep their instances.
HewnStatus hewn_complex_merge(HewnComplex *result,
                              struct HewnStore *store,
                              const HewnComplex *parts,
                              size_t count,
                              struct HewnError *error);

// Makes a complex without the vertices that `hewn_mesh_filter` finds redundant.
//
// A vertex stays unless every real attribute is linear across it, and every integer, text and
// triangle attribute is constant around it. Edges, tetrahedra and points all stay. If
// `ignore_attributes` is not 0, the attributes of vertices and triangles are dropped instead.
// `report` and `options` may be null.
HewnStatus hewn_complex_filter(HewnComplex *result,
                               struct HewnFilterReport *report,
                               struct HewnStore *store,
                               HewnComplex source,
                               const struct HewnFilterOptions *options,
                               uint32_t ignore_attributes,
                               struct HewnArena *arena,
                               struct HewnError *error);

// Makes the mesh of triangles that `map` describes, with every column of `source`'s vertices and
// triangles, its instances and its meta.
//
// In a blend, reals are interpolated and normals keep length 1. Integers and text come from the
// corner with the most weight.
HewnStatus hewn_complex_remesh(HewnComplex *result,
                               struct HewnStore *store,
                               HewnComplex source,
                               const struct HewnSourceMap *map,
                               struct HewnError *error);

// A block size for `complexes` complexes, with `columns` added columns and `bytes` of values
// among them all.
//
// Count shared values once, and leave room for the results of operations. A resize holds a
// collection's old and new values at once.
size_t hewn_store_size(size_t complexes, size_t columns, size_t bytes);

// Makes a store for up to `complexes` complexes in `block`, of any address and contents.
//
// The block must stay where it is. There is nothing to destroy: stop using the store, and the
// block is free. When it is full, calls fail with `HEWN_ERR_BLOCK_TOO_SMALL` about "store".
HewnStatus hewn_store_create(struct HewnStore **store,
                             void *block,
                             size_t size,
                             size_t complexes,
                             struct HewnError *error);

// The bytes of a store that are free, though perhaps not in one piece.
HewnStatus hewn_store_available(size_t *bytes,
                                const struct HewnStore *store,
                                struct HewnError *error);

// Makes the outward boundary of the tetrahedra as a mesh of triangles, or a copy if there are none.
//
// A face has the attributes of its tetrahedron, which it names in the `uint32_t` column "parent".
// Those of a triangle on the same vertices take precedence.
HewnStatus hewn_complex_surface(HewnComplex *result,
                                struct HewnStore *store,
                                HewnComplex source,
                                struct HewnArena *arena,
                                struct HewnError *error);

// Makes a copy whose vertices and simplices have the `uint8_t` column "on_surface", which is not 0
// on the boundary of the tetrahedra. On a tetrahedron, bit `k` is the face opposite corner `k`.
HewnStatus hewn_complex_label_surface(HewnComplex *result,
                                      struct HewnStore *store,
                                      HewnComplex source,
                                      struct HewnArena *arena,
                                      struct HewnError *error);

// Makes a copy with every edge of the triangles and tetrahedra. Those that were lacking follow the
// others, with each column's default.
HewnStatus hewn_complex_derive_edges(HewnComplex *result,
                                     struct HewnStore *store,
                                     HewnComplex source,
                                     struct HewnArena *arena,
                                     struct HewnError *error);

// Makes a copy with every face of the tetrahedra. Those that were lacking follow the others, wound
// as in their first tetrahedron, with each column's default.
HewnStatus hewn_complex_derive_faces(HewnComplex *result,
                                     struct HewnStore *store,
                                     HewnComplex source,
                                     struct HewnArena *arena,
                                     struct HewnError *error);

// Makes a copy whose tetrahedra have a positive volume, and whose triangles face as `orientation`
// says: `HEWN_ORIENT_OUTWARD` or `HEWN_ORIENT_BY_NORMALS`.
HewnStatus hewn_complex_orient(HewnComplex *result,
                               struct HewnStore *store,
                               HewnComplex source,
                               uint32_t orientation,
                               struct HewnArena *arena,
                               struct HewnError *error);

// Makes a copy whose vertices and simplices have their connected part in the `uint32_t` column
// "part". A vertex that no simplex uses is a part too. `count` gets their number, and may be null.
HewnStatus hewn_complex_label_parts(HewnComplex *result,
                                    size_t *count,
                                    struct HewnStore *store,
                                    HewnComplex source,
                                    struct HewnArena *arena,
                                    struct HewnError *error);

// Makes a complex of one of the parts that `hewn_complex_label_parts` has labelled.
HewnStatus hewn_complex_part(HewnComplex *result,
                             struct HewnStore *store,
                             HewnComplex source,
                             uint32_t part,
                             struct HewnArena *arena,
                             struct HewnError *error);

// Makes a copy whose vertices have the column "normal", smooth across seams and in a soup.
//
// Vertices are split along edges that bend by more than `crease_radians`. They keep their numbers,
// and the copies follow them.
HewnStatus hewn_complex_vertex_normals(HewnComplex *result,
                                       struct HewnStore *store,
                                       HewnComplex source,
                                       double crease_radians,
                                       struct HewnArena *arena,
                                       struct HewnError *error);

// Points `data` at a column's packed rows, which hold until their complex next changes.
//
// Another `kind` or number of `components` than the column's gives `HEWN_ERR_WRONG_TYPE`. A text
// column gives a `uint32_t` for each row, equal where the strings are. `rows` may be null.
HewnStatus hewn_column_read(const void **data,
                            size_t *rows,
                            const struct HewnStore *store,
                            HewnColumn column,
                            uint32_t kind,
                            uint32_t components,
                            struct HewnError *error);

// Opens a column of numbers for writing, and clones it first if it is shared.
//
// The arguments are as in `hewn_column_read`. `data` holds until `hewn_column_end_write`. Several
// columns may be open at once.
HewnStatus hewn_column_begin_write(void **data,
                                   size_t *rows,
                                   struct HewnStore *store,
                                   HewnColumn column,
                                   uint32_t kind,
                                   uint32_t components,
                                   struct HewnError *error);

// Closes a column that `hewn_column_begin_write` opened.
HewnStatus hewn_column_end_write(struct HewnStore *store,
                                 HewnColumn column,
                                 struct HewnError *error);

// Points `text` at the string in one row, which has a terminator and holds until its complex
// next changes. `length` may be null.
HewnStatus hewn_column_text(const char **text,
                            size_t *length,
                            const struct HewnStore *store,
                            HewnColumn column,
                            size_t row,
                            struct HewnError *error);

// Sets one row of a text column to `length` bytes. Each distinct string is stored once.
HewnStatus hewn_column_set_text(struct HewnStore *store,
                                HewnColumn column,
                                size_t row,
                                const char *text,
                                size_t length,
                                struct HewnError *error);

// Makes a point cloud, or a mesh of lines, triangles or tetrahedra, for a `dim` from 0 to 3.
//
// The positions are copied in their own precision, and each simplex has `dim + 1` corners. A
// point cloud's `simplices` must be null.
HewnStatus hewn_complex_create(HewnComplex *result,
                               struct HewnStore *store,
                               uint32_t dim,
                               const struct HewnCoords *positions,
                               const struct HewnIndices *simplices,
                               struct HewnError *error);

// Makes implicit geometry with one instance. `uid` is a kind of shape: 1 for a half-plane.
//
// Each instance has the columns "P" and, as its kind needs, "N", "radius", "axis" and
// "half_size", all of doubles.
HewnStatus hewn_complex_create_implicit(HewnComplex *result,
                                        struct HewnStore *store,
                                        uint32_t uid,
                                        struct HewnError *error);

// Makes implicit geometry whose one instance is `shape`. A turned box is placed by its transform.
HewnStatus hewn_complex_from_shape(HewnComplex *result,
                                   struct HewnStore *store,
                                   const struct HewnShape *shape,
                                   struct HewnError *error);

// Copies a complex in constant time. The two share each column until one of them writes to it.
//
// It is refused while a column is open, as are resizing, reordering, destroying and operations.
HewnStatus hewn_complex_copy(HewnComplex *result,
                             struct HewnStore *store,
                             HewnComplex source,
                             struct HewnError *error);

// Destroys a complex. Its handle and its columns' then give `HEWN_ERR_STALE_HANDLE`.
HewnStatus hewn_complex_destroy(struct HewnStore *store,
                                HewnComplex handle,
                                struct HewnError *error);

// Counts what a complex holds.
HewnStatus hewn_complex_info(struct HewnComplexInfo *info,
                             const struct HewnStore *store,
                             HewnComplex handle,
                             struct HewnError *error);

// Describes the positions, and the simplices of dimension `dim`, for any call that takes a mesh.
//
// Nothing is copied, and the views hold until the complex next changes. `simplices` may be null,
// and then `dim` is ignored.
HewnStatus hewn_complex_mesh(struct HewnCoords *positions,
                             struct HewnIndices *simplices,
                             const struct HewnStore *store,
                             HewnComplex handle,
                             uint32_t dim,
                             struct HewnError *error);

// One instance of implicit geometry, placed by its transform.
HewnStatus hewn_complex_shape(struct HewnShape *shape,
                              const struct HewnStore *store,
                              HewnComplex handle,
                              size_t instance,
                              struct HewnError *error);

// Sets the number of rows in a collection. New rows hold each column's default.
//
// Meta cannot be resized, and a vertex that a simplex uses cannot be removed.
HewnStatus hewn_complex_resize(struct HewnStore *store,
                               HewnComplex handle,
                               uint32_t collection,
                               size_t rows,
                               struct HewnError *error);

// Moves the row `order[i]` to `i`, in every column. The simplices follow their vertices.
//
// `order` names each of the collection's `rows` once.
HewnStatus hewn_complex_reorder(struct HewnStore *store,
                                HewnComplex handle,
                                uint32_t collection,
                                const uint32_t *order,
                                size_t rows,
                                struct HewnError *error);

// The format that the extension of a zero-terminated `path` stands for, in any case.
//
// It is 0, which is no format, for any other extension or a null `path`.
uint32_t hewn_file_format(const char *path);

// Estimates the memory for `hewn_file_read` from a quick pass over the file, erring on the large
// side. A count that the file is too short for is never believed.
HewnStatus hewn_file_read_sizes(struct HewnReadSizes *sizes,
                                const void *bytes,
                                size_t size,
                                uint32_t format,
                                struct HewnError *error);

// Reads the `size` bytes of a whole file into a new complex.
//
// A face of n corners becomes n - 2 triangles. A damaged file gives `HEWN_ERR_MALFORMED`, with
// its line or byte.
HewnStatus hewn_file_read(HewnComplex *result,
                          struct HewnStore *store,
                          const void *bytes,
                          size_t size,
                          uint32_t format,
                          const struct HewnReadOptions *options,
                          struct HewnArena *arena,
                          struct HewnError *error);

// Sends a complex to `sink` as a file. Numbers in text read back exactly.
//
// Tetrahedra give their outward boundary in any format but MSH, and need room for it in the
// store. All is checked before the first byte is sent. It is refused while a column is open, and
// counts as a change of the store. While the sink runs, the arena has a size of 0.
HewnStatus hewn_file_write(HewnSink sink,
                           void *context,
                           struct HewnStore *store,
                           HewnComplex source,
                           uint32_t format,
                           const struct HewnWriteOptions *options,
                           struct HewnArena *arena,
                           struct HewnError *error);

// An arena size that is enough for `hewn_file_write`, in any format.
HewnStatus hewn_file_write_scratch(size_t *bytes,
                                   const struct HewnStore *store,
                                   HewnComplex source,
                                   struct HewnError *error);

// Sends to `sink` a line of UTF-8 for each thing that `hewn_file_write` would leave out, such as
// "the column `uv` of the vertices". It sends nothing if the format holds everything.
HewnStatus hewn_file_losses(HewnSink sink,
                            void *context,
                            struct HewnStore *store,
                            HewnComplex source,
                            uint32_t format,
                            const struct HewnWriteOptions *options,
                            struct HewnError *error);

// Sends one collection to `sink` as UTF-8 CSV: a header, then each row with its number first.
//
// A column of several components gives the fields `name_0`, `name_1` and so on. Text is quoted,
// and starts with an apostrophe where a spreadsheet would otherwise run it as a formula.
HewnStatus hewn_file_write_csv(HewnSink sink,
                               void *context,
                               struct HewnStore *store,
                               HewnComplex source,
                               uint32_t collection,
                               struct HewnError *error);

// Sends a complex to `sink` as one JSON object: each collection maps its columns to their rows.
HewnStatus hewn_file_write_json(HewnSink sink,
                                void *context,
                                struct HewnStore *store,
                                HewnComplex source,
                                struct HewnError *error);

// Runs a frame: the queued events and `HEWN_EVENT_BEFORE_ADVANCE`, the steps in order, the events
// posted since, and `HEWN_EVENT_AFTER_ADVANCE`.
//
// A failure stops the frame, and what has run is not undone. A callback's gives
// `HEWN_ERR_CALLBACK_FAILED`; `hewn_scene_info` then has its status and its step.
HewnStatus hewn_scene_advance(struct HewnScene *scene, double dt, struct HewnError *error);

// Starts a frame whose steps the host runs itself, and delivers the events that open it.
HewnStatus hewn_scene_begin(struct HewnScene *scene, double dt, struct HewnError *error);

// After `hewn_scene_begin`, does Hewn's own work in a step whose dependencies are done.
//
// Unless `callback` is then null, the host completes the step with `callback(user, task)`, on any
// thread. Calls that reach the scene or its store must still take turns.
HewnStatus hewn_step_start(HewnCallback *callback,
                           void **user,
                           struct HewnTask *task,
                           struct HewnScene *scene,
                           HewnStep step,
                           struct HewnError *error);

// Ends the frame of `hewn_scene_begin`, and delivers the events that close it.
HewnStatus hewn_scene_end(struct HewnScene *scene, struct HewnError *error);

// Queues an event, during a frame or between two. One whose receiver does not listen is dropped.
//
// A full queue refuses it with `HEWN_ERR_BUFFER_TOO_SMALL`, and `hewn_scene_info` counts that.
HewnStatus hewn_scene_post(struct HewnScene *scene,
                           const struct HewnEvent *event,
                           struct HewnError *error);

// Makes two objects collide, or one with itself, wherever they come within `margin`.
//
// The test follows from their colliding geometries, and a pair that has none gives
// `HEWN_ERR_UNSUPPORTED`. `respond` gets the contacts, with `a` as the first in each. It may be null.
HewnStatus hewn_scene_add_collision(struct HewnCollision *collision,
                                    struct HewnScene *scene,
                                    HewnObject a,
                                    HewnObject b,
                                    double margin,
                                    HewnCallback respond,
                                    void *user,
                                    struct HewnError *error);

// Adds an interaction that has no steps until `hewn_scene_add_step` gives it some. It is removed
// with either object.
HewnStatus hewn_scene_add_interaction(HewnInteraction *interaction,
                                      struct HewnScene *scene,
                                      HewnObject a,
                                      HewnObject b,
                                      struct HewnError *error);

// Removes an interaction with its steps.
HewnStatus hewn_scene_remove_interaction(struct HewnScene *scene,
                                         HewnInteraction interaction,
                                         struct HewnError *error);

// Points `contacts` at what a collision last detected. They hold until it detects again or is
// removed.
HewnStatus hewn_interaction_contacts(const struct HewnContact **contacts,
                                     size_t *count,
                                     const struct HewnScene *scene,
                                     HewnInteraction interaction,
                                     struct HewnError *error);

// Adds an object with a step for each of `HEWN_STAGE_*`, and no geometry yet.
//
// Its name is up to 63 bytes of UTF-8, and no other object's. `update` may be null.
HewnStatus hewn_scene_add_object(HewnObject *object,
                                 struct HewnScene *scene,
                                 const char *name,
                                 HewnCallback update,
                                 void *user,
                                 struct HewnError *error);

// Removes an object with its steps and interactions. Its complexes stay in the store.
HewnStatus hewn_scene_remove_object(struct HewnScene *scene,
                                    HewnObject object,
                                    struct HewnError *error);

// The object with this name, or `HEWN_ERR_NAME_NOT_FOUND`.
HewnStatus hewn_scene_find_object(HewnObject *object,
                                  const struct HewnScene *scene,
                                  const char *name,
                                  struct HewnError *error);

// Lists each `HewnObject`, in the order of their names.
HewnStatus hewn_scene_objects(struct HewnBuffer *objects,
                              const struct HewnScene *scene,
                              struct HewnError *error);

// An object's step for one of `HEWN_STAGE_*`.
HewnStatus hewn_object_step(HewnStep *step,
                            const struct HewnScene *scene,
                            HewnObject object,
                            uint32_t stage,
                            struct HewnError *error);

// Sets the callback that gets an object's events, or clears it if `listener` is null.
HewnStatus hewn_object_listen(struct HewnScene *scene,
                              HewnObject object,
                              HewnCallback listener,
                              void *user,
                              struct HewnError *error);

// Gives an object another geometry. A map ties it to its source where the two now stand.
HewnStatus hewn_object_add_geometry(struct HewnScene *scene,
                                    HewnObject object,
                                    const struct HewnGeometry *geometry,
                                    struct HewnError *error);

// Lists each `HewnComplex` of an object that has all of `uses`, which may be 0.
HewnStatus hewn_object_geometries(struct HewnBuffer *complexes,
                                  const struct HewnScene *scene,
                                  HewnObject object,
                                  uint32_t uses,
                                  struct HewnError *error);

// Moves each of an object's unmapped geometries by `pose`, from where it was when it was added.
// Only their transforms change. It may be called during a frame.
HewnStatus hewn_object_set_pose(struct HewnScene *scene,
                                HewnObject object,
                                const struct HewnTransform *pose,
                                struct HewnError *error);

// Inserts a step that follows `after` and precedes `before`. Either may be 0.
//
// `owner` is the object or interaction that the step is removed with, or 0. `callback` may be
// null. A cycle is refused as in `hewn_scene_connect`.
HewnStatus hewn_scene_add_step(HewnStep *step,
                               struct HewnScene *scene,
                               uint64_t owner,
                               const char *name,
                               HewnCallback callback,
                               void *user,
                               HewnStep after,
                               HewnStep before,
                               struct HewnError *error);

// Removes a step that the host has added. What came before it stays ahead of what came after it.
HewnStatus hewn_scene_remove_step(struct HewnScene *scene, HewnStep step, struct HewnError *error);

// Sets the callback of any step, or clears it if `callback` is null. It runs after Hewn's own work
// in that step.
HewnStatus hewn_step_set_callback(struct HewnScene *scene,
                                  HewnStep step,
                                  HewnCallback callback,
                                  void *user,
                                  struct HewnError *error);

// Makes `later` wait for `earlier`.
//
// An edge that would close a cycle gives `HEWN_ERR_CYCLE`, and `hewn_scene_cycle` names its steps.
HewnStatus hewn_scene_connect(struct HewnScene *scene,
                              HewnStep earlier,
                              HewnStep later,
                              struct HewnError *error);

// Removes the edge from `earlier` to `later`, if there is one.
HewnStatus hewn_scene_disconnect(struct HewnScene *scene,
                                 HewnStep earlier,
                                 HewnStep later,
                                 struct HewnError *error);

// Lists each `HewnStep` in the order in which a frame runs them: from old to new, but with each
// one's dependencies pulled ahead of it. It counts as a change, since the order is kept.
HewnStatus hewn_scene_order(struct HewnBuffer *steps,
                            struct HewnScene *scene,
                            struct HewnError *error);

// Lists each `HewnStep` that `step` waits for directly, from old to new.
HewnStatus hewn_step_dependencies(struct HewnBuffer *steps,
                                  const struct HewnScene *scene,
                                  HewnStep step,
                                  struct HewnError *error);

// An object's name. Like all of a scene's text, it is UTF-8 in a list of `char`, whose count
// includes a terminator.
HewnStatus hewn_object_name(struct HewnBuffer *text,
                            const struct HewnScene *scene,
                            HewnObject object,
                            struct HewnError *error);

// A step's name after its owner's, as in "cloth.solve" or "cloth+floor.detect". It fits in 192 bytes.
HewnStatus hewn_step_label(struct HewnBuffer *text,
                           const struct HewnScene *scene,
                           HewnStep step,
                           struct HewnError *error);

// The last cycle that was refused, as in "a.solve -> a.finish -> a.solve". It leaves out the steps
// that the refused call would have added.
HewnStatus hewn_scene_cycle(struct HewnBuffer *text,
                            const struct HewnScene *scene,
                            struct HewnError *error);

// The graph of steps in Graphviz's DOT language.
HewnStatus hewn_scene_dot(struct HewnBuffer *text,
                          const struct HewnScene *scene,
                          struct HewnError *error);

// An estimate of the bytes that a full scene takes from its store, for `hewn_store_size`.
//
// `elements` counts colliding simplices and mapped vertices, and `contacts` the most contacts that
// all collisions have at once. The complexes themselves come on top.
HewnStatus hewn_scene_size(size_t *bytes,
                           const struct HewnSceneCapacity *capacity,
                           size_t elements,
                           size_t contacts,
                           struct HewnError *error);

// Makes an empty scene in `store`, whose complexes will be its geometry.
//
// While a frame runs, calls that add, remove or connect things or set callbacks are refused with
// `HEWN_ERR_BUSY`. Each call that adds something takes null for its handle.
HewnStatus hewn_scene_create(struct HewnScene **scene,
                             struct HewnStore *store,
                             const struct HewnSceneCapacity *capacity,
                             struct HewnError *error);

// Gives a scene's memory back to its store, where its complexes stay. A host that is done with the
// whole store need not call it.
HewnStatus hewn_scene_destroy(struct HewnScene *scene, struct HewnError *error);

// Says how a scene has fared.
HewnStatus hewn_scene_info(struct HewnSceneInfo *info,
                           const struct HewnScene *scene,
                           struct HewnError *error);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* HEWN_H */
