// How the example programs stop when something is wrong.

#ifndef HEWN_EXAMPLES_CHECK_H
#define HEWN_EXAMPLES_CHECK_H

#include <hewn.h>
#include <stdio.h>
#include <stdlib.h>

// Like `assert`, but kept in release builds.
#define EXPECT(...) expect_at((__VA_ARGS__) ? 1 : 0, #__VA_ARGS__, __FILE__, __LINE__)

// Makes a call whose last argument is `&error`, and exits with Hewn's message if it fails.
#define TRY(...)                                                                                   \
  do {                                                                                             \
    HewnError error;                                                                               \
    if ((__VA_ARGS__) != HEWN_OK) fail_at(&error, __FILE__, __LINE__);                             \
  } while (0)

static inline void expect_at(int holds, const char *claim, const char *file, int line) {
  if (holds) return;
  fprintf(stderr, "%s:%d: expected %s\n", file, line, claim);
  exit(EXIT_FAILURE);
}

static inline void fail_at(const HewnError *error, const char *file, int line) {
  char message[256];
  hewn_error_message(message, sizeof message, error);
  fprintf(stderr, "%s:%d: %s\n", file, line, message);
  exit(EXIT_FAILURE);
}

#endif
