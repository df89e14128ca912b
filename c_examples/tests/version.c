// hewn.h is clean C99, and the library that was loaded is the one that it describes.

#include "../check.h"

int main(void) {
  TRY(hewn_version_check(HEWN_VERSION, &error));
  EXPECT(hewn_version() == HEWN_VERSION);
  EXPECT(hewn_version_check(HEWN_VERSION + 1000, NULL) == HEWN_ERR_UNSUPPORTED);
  return 0;
}
