#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace congkak::arena {

namespace fs = std::filesystem;

/// A file that the user named. Throws InputError if it is unreadable or above `most_bytes`.
std::string read_file(const fs::path& path, std::size_t most_bytes);

/// Makes the folders above it too. Throws Failure.
void write_file(const fs::path& path, std::string_view content);

/// Raises the soft limit on open files to the hard one, since runs and servers in one process
/// cannot know what the others need. Returns the limit.
std::size_t raise_file_limit();

/// The folder of the running executable, where the bundled bots and the warden are.
fs::path program_folder();

}  // namespace congkak::arena
