#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace congkak::arena {

/// Whether `path` is `folder` or lies below it, going by their text alone.
bool is_within(std::string_view path, std::string_view folder);
bool is_within_any(std::string_view path, const std::vector<std::string>& folders);

/// Absolute, with links followed as far as the path exists, and with no slash at its end.
std::string real_path(const std::string& path);

/// The files that make up a database.
inline constexpr std::array<std::string_view, 5> kDatabaseSuffixes{"", "-wal", "-shm", "-journal",
                                                                   "-lock"};

/// Whether `path` is one of `files`, or belongs to one as arena.db-wal does.
bool is_arena_file(const std::string& path, const std::vector<std::string>& files);

/// In a bot's folder: the hash of what the folder held after its last successful build.
inline constexpr std::string_view kBuildRecord = ".congkak-built";

/// Whether a file or folder of this name is left by a tool and is no part of a program.
bool is_clutter(std::string_view name);

}  // namespace congkak::arena
