#pragma once

#include <string>
#include <string_view>

namespace congkak::arena {

/// Whether `path` is `folder` or lies below it, going by their text alone.
bool is_within(std::string_view path, std::string_view folder);

/// Absolute, with links followed as far as the path exists, and with no slash at its end.
std::string real_path(const std::string& path);

/// Whether a file or folder of this name is left by a tool and is no part of a program.
bool is_clutter(std::string_view name);

}  // namespace congkak::arena
