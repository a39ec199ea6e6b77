#pragma once

// The forms in which an upload arrives. What is wrong with one throws InputError.

#include <string>
#include <vector>

#include "arena/contest/intake/bundle.hpp"

namespace congkak::arena {

/// A file, an archive or a folder. `left_out` are the real paths of the arena's own files, which
/// may lie in a folder.
Bundle read_source(const std::string& path, BundleLimits limits,
                   const std::vector<std::string>& left_out = {});

/// One file as it is, even an archive.
Bundle read_lone_file(const std::string& path, BundleLimits limits);

/// Going by its name: a zip or a tar file.
bool is_archive(const std::string& path);
Bundle read_archive(std::string_view bytes, BundleLimits limits);

std::string zip_of(const Bundle& bundle);

/// The first of `endings` that the name has, in any case; or nothing.
std::string_view ending_among(std::string_view name,
                              std::initializer_list<std::string_view> endings);

/// `ali` for a file ali.zip, ali.tar.gz or ali.py.
std::string without_ending(const std::string& file);
/// `ali` for ali.zip, ali.tar.gz, ali.py and the folder ali.
std::string name_of_source(const std::string& path);

}  // namespace congkak::arena
