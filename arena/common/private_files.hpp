#pragma once

#include <filesystem>

/// Files that hold seeds, tokens or entrants' code are for their owner alone, whatever the umask.
///
/// The exception is a folder that was made for a group: one that has the set-group-ID bit and is
/// closed to other users (`chmod 2770`). In it, the group may have what it has on the folder.
namespace congkak::arena {

/// Takes from an existing file or folder the permissions that it should not have. It does nothing
/// if the path is missing or is another user's, or if the file system has no permissions.
void make_private(const std::filesystem::path& path);

/// Creates an empty private file, or makes the one that is there private. It reports no error,
/// since the caller's `open` will.
void create_private_file(const std::filesystem::path& path);

/// Creates the folder and those above it, as far as they are missing. Those that exist stay as they
/// are, since a user may have named one that holds other things. Throws Failure.
void create_private_folder(const std::filesystem::path& path);

}  // namespace congkak::arena
