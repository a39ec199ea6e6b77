#pragma once

// The forms in which an upload arrives. What is wrong with one throws InputError.

#include <string>
#include <vector>

#include "arena/contest/bundle.hpp"

namespace congkak::arena {

/// A file, an archive or a folder. `left_out` are the real paths of the arena's own files, which
/// may lie in a folder.
Bundle read_source(const std::string& path, BundleLimits limits,
                   const std::vector<std::string>& left_out = {});

/// Going by its name: a zip or a tar file.
bool is_archive(const std::string& path);
Bundle read_archive(const std::string& path, BundleLimits limits);

/// `ali` for ali.zip, ali.tar.gz, ali.py and the folder ali.
std::string name_of_source(const std::string& path);

}  // namespace congkak::arena
