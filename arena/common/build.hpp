#pragma once

#include <string_view>

namespace congkak::arena {

/// The release and, if built from a git checkout, its revision: `0.1.0 (3f2a9c1)`.
std::string_view build_version();

}  // namespace congkak::arena
