#include "arena/processes/program/version.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "arena/common/descriptor.hpp"
#include "arena/common/errors.hpp"
#include "arena/common/files.hpp"
#include "arena/common/hash.hpp"
#include "arena/common/unicode.hpp"
#include "arena/common/words.hpp"
#include "arena/processes/program/paths.hpp"

namespace congkak::arena {
namespace {

constexpr std::size_t kMostOwnFiles = 100'000;
constexpr const char* kRuns = " runs";  ///< Ends a digest in a manifest.

bool is_left_out(const fs::directory_entry& entry, const LocatedProgram& located) {
  if (is_clutter(entry.path().filename().string())) return true;
  if (is_arena_file(entry.path(), located.arena_files)) return true;
  std::error_code ignored;
  const bool is_environment =
      entry.is_directory(ignored) && (fs::exists(entry.path() / "pyvenv.cfg", ignored) ||
                                      fs::exists(entry.path() / "conda-meta", ignored));
  return is_environment;
}

std::string content_digest(const OwnFile& file) {
  std::error_code vanished;
  if (file.is_link) return "link to " + fs::read_symlink(file.path, vanished).string();
  const Descriptor source(::open(file.path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
  Sha256 hash;
  std::array<char, 65536> chunk{};
  while (true) {
    const auto count = source ? ::read(source.get(), chunk.data(), chunk.size()) : -1;
    if (count == 0) return hash.finish();
    if (count < 0) throw InputError(with_errno("cannot read " + printable(file.path)));
    hash.add({chunk.data(), static_cast<std::size_t>(count)});
  }
}

/// `word` without what only says where the bot's files are on this machine.
std::string portable_word(std::string word, const LocatedProgram& located) {
  const std::string& dir = located.program.dir;
  for (const std::string& path : possible_paths(word)) {
    const auto at = word.find(path);
    if (!path.starts_with('/') || at == std::string::npos) continue;
    if (located.program.owns_dir && is_within(path, dir)) {
      word.replace(at, path.size(), fs::path(path).lexically_relative(dir));
    } else if (path == located.executable || std::ranges::count(located.own_files, path) > 0) {
      word.replace(at, path.size(), fs::path(path).filename());
    }
  }
  return word.starts_with("./") ? word.substr(2) : word;
}

}  // namespace

std::string version_hash(const LocatedProgram& located) {
  Sha256 hash;
  hash.add_field(std::to_string(located.program.command.size()));
  for (const std::string& word : located.program.command) {
    hash.add_field(portable_word(word, located));
  }
  hash.add_field(std::to_string(located.program.env.size()));
  for (const auto& [name, value] : located.program.env) {
    hash.add_field(name);
    hash.add_field(value);
  }
  for (const std::string& own : located.own_files) {
    const std::vector<OwnFile> files = own_files_in(own, located);
    hash.add_field(std::to_string(files.size()));
    for (const OwnFile& file : files) {
      hash.add_field(file.name);
      hash.add_field(content_digest(file));
    }
  }
  return hash_with_options(to_hex(hash.finish()), located.program.options);
}

std::string file_stamp(const std::string& path) {
  struct stat status{};
  ::lstat(path.c_str(), &status);
  // The change time, unlike the modification time, cannot be set back.
  return fmt::format("{} {} {} {}.{}", path, status.st_ino, status.st_size, status.st_ctim.tv_sec,
                     status.st_ctim.tv_nsec);
}

std::string change_stamp(const LocatedProgram& located) {
  Sha256 hash;
  for (const std::string& own : located.own_files) {
    for (const OwnFile& file : own_files_in(own, located)) hash.add_field(file_stamp(file.path));
  }
  return to_hex(hash.finish());
}

std::vector<OwnFile> own_files_in(const std::string& own, const LocatedProgram& located) {
  const std::string root = real_path(own);
  std::error_code error;
  if (!fs::is_directory(root, error)) return {{.path = root}};
  std::vector<OwnFile> files;
  fs::recursive_directory_iterator entry(root, fs::directory_options::skip_permission_denied,
                                         error);
  for (; !error && entry != fs::end(entry); entry.increment(error)) {
    std::error_code vanished;
    if (is_left_out(*entry, located)) {
      entry.disable_recursion_pending();
    } else if (const bool is_link = entry->is_symlink(vanished);
               is_link || entry->is_regular_file(vanished)) {
      files.push_back({entry->path().string().substr(root.size()), entry->path(), is_link});
    }
    if (files.size() > kMostOwnFiles) {
      throw InputError(fmt::format("{} holds more than {} files; give the bot a folder of its own",
                                   printable(root), with_commas(kMostOwnFiles)));
    }
  }
  // The folder stands in for what could not be listed: it has a stamp, and cannot be read.
  if (error) files.push_back({.path = root});
  std::ranges::sort(files, {}, &OwnFile::name);
  return files;
}

std::string manifest_digest(const OwnFile& file) {
  return to_hex(content_digest(file)) + (file.runs() ? kRuns : "");
}

bool OwnFile::runs() const { return !is_link && ::access(path.c_str(), X_OK) == 0; }

Manifest manifest_of(const std::string& folder) {
  Manifest manifest;
  for (const OwnFile& file : own_files_in(folder, {})) manifest[file.name] = manifest_digest(file);
  return manifest;
}

std::optional<std::string> find_damage(const std::string& folder, const Manifest& manifest) try {
  if (std::error_code ignored; !fs::is_directory(folder, ignored)) return folder + " is missing";
  const Manifest now = manifest.empty() ? Manifest() : manifest_of(folder);
  for (const auto& [name, digest] : manifest) {
    const auto found = now.find(name);
    if (found == now.end()) return printable(folder + name) + " is missing";
    if (found->second + kRuns == digest)
      return printable(folder + name) + " is no longer executable";
    if (!found->second.starts_with(digest)) return printable(folder + name) + " has changed";
  }
  return std::nullopt;
} catch (const InputError& error) {
  return error.what();
}

}  // namespace congkak::arena
