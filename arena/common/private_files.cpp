#include "arena/common/private_files.hpp"

#include <sys/stat.h>

#include <cerrno>

#include "arena/common/errors.hpp"
#include "arena/common/files.hpp"

namespace congkak::arena {
namespace {

/// The most that a file or folder at `path` may allow.
mode_t private_mode(const fs::path& path) {
  std::error_code ignored;
  struct stat folder{};
  const bool is_for_group =
      ::stat(fs::weakly_canonical(fs::absolute(path), ignored).parent_path().c_str(), &folder) ==
          0 &&
      (folder.st_mode & (S_ISGID | S_IRWXO)) == S_ISGID;
  return S_IRWXU | (is_for_group ? folder.st_mode & S_IRWXG : 0);
}

}  // namespace

void make_private(const fs::path& path) {
  struct stat file{};
  if (::stat(path.c_str(), &file) != 0 || !(S_ISREG(file.st_mode) || S_ISDIR(file.st_mode))) return;
  const mode_t too_much = file.st_mode & (S_IRWXG | S_IRWXO) & ~private_mode(path);
  if (too_much != 0) ::chmod(path.c_str(), file.st_mode & ALLPERMS & ~too_much);
}

void create_private_file(const fs::path& path) {
  // Not by open(): closing a descriptor of a database would drop the locks that SQLite has on it.
  if (::mknod(path.c_str(), S_IFREG | (private_mode(path) & DEFFILEMODE), 0) != 0)
    make_private(path);
}

void create_private_folder(const fs::path& path) {
  std::error_code ignored;
  if (path.empty() || fs::is_directory(path, ignored)) return;
  fs::path made;
  for (const fs::path& part : path) {
    made /= part;
    if (fs::is_directory(made, ignored) || ::mkdir(made.c_str(), private_mode(made)) == 0) continue;
    const std::string message = with_errno("cannot make " + path.string());
    // Another process may have come first.
    if (!fs::is_directory(made, ignored)) throw Failure(message);
  }
}

}  // namespace congkak::arena
