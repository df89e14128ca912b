// Hewn, libm and another Rust library all work in one program.

#include "check.h"
#include <errno.h>
#include <math.h>

int neighbour_catches_a_panic(void);

int main(void) {
  HewnTransform turn;
  TRY(hewn_transform_rotate(&turn, (double[]){0, 0, 1}, 0.5, &error));

  volatile double half = 0.5;
  EXPECT(fabs(turn.matrix[0] - cos(half)) < 1e-15);
  EXPECT(fmod(2, half) == 0 && fabs(cbrt(half / 4) - half) < 1e-15);
  // Rust's own `sqrt` would leave errno alone.
  EXPECT(isnan(sqrt(-half)) && errno == EDOM);

  EXPECT(neighbour_catches_a_panic());
  return 0;
}
