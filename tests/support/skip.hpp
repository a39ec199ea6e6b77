#pragma once

#include <cstdlib>
#include <string_view>

#include <gtest/gtest.h>

/// Skips a test for which this machine lacks something. In CI that is a failure, so that no guard
/// goes untested in silence.
#define SKIP_FOR_LACK_OF(what)                                                            \
  do {                                                                                    \
    const char* ci = std::getenv("CI");                                                   \
    if (ci != nullptr && ci == std::string_view("true")) FAIL() << "CI lacks " << (what); \
    GTEST_SKIP() << "this machine lacks " << (what);                                      \
  } while (false)
