#pragma once

#include <optional>
#include <string>

#include "arena/common/model/stored_copy.hpp"
#include "arena/processes/program/locate.hpp"

namespace congkak::arena {

/// In hexadecimal: from the content of the bot's own files, its arguments, `env` and options. The
/// same on another machine and after its folder is moved. Throws InputError for an unreadable file.
std::string version_hash(const LocatedProgram& located);

/// Reads no content, and differs after any change to the file.
std::string file_stamp(const std::string& path);
/// The same for all of a bot's own files.
std::string change_stamp(const LocatedProgram& located);

struct OwnFile {
  std::string name;  ///< Within the folder that it was found in; empty for a file named outright.
  std::string path;
  bool is_link = false;

  bool runs() const;
};

/// The files that count toward a bot's version in `own`, which is one of its own files or folders.
std::vector<OwnFile> own_files_in(const std::string& own, const LocatedProgram& located);

/// What a Manifest notes of a file. Throws InputError if it is unreadable.
std::string manifest_digest(const OwnFile& file);

/// Throws InputError for an unreadable file.
Manifest manifest_of(const std::string& folder);

/// The first file of `manifest` that `folder` does not hold as it was, in words. Files that have
/// been added do not matter, since a bot without a sandbox may write there.
std::optional<std::string> find_damage(const std::string& folder, const Manifest& manifest);

}  // namespace congkak::arena
