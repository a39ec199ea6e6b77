#include "arena/processes/leftovers.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <memory>

#include "arena/common/descriptor.hpp"

namespace congkak::arena {
namespace {

constexpr int kDeepest = 64;

class Listing {
 public:
  Listing(int parent, const char* name) {
    const Descriptor place(::openat(parent, name, O_PATH | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
    struct stat status{};
    if (!place || ::fstat(place.get(), &status) != 0) return;
    if ((status.st_mode & S_IRWXU) != S_IRWXU) {
      ::chmod(("/proc/self/fd/" + std::to_string(place.get())).c_str(), S_IRWXU);
    }
    fd_ = ::openat(place.get(), ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd_ >= 0) entries_.reset(::fdopendir(fd_));
  }

  int fd() const { return fd_; }

  const char* next() {
    while (const dirent* entry = entries_ ? ::readdir(entries_.get()) : nullptr) {
      const std::string_view name = entry->d_name;
      if (name != "." && name != "..") return entry->d_name;
    }
    return nullptr;
  }

 private:
  struct Close {
    void operator()(DIR* entries) const { ::closedir(entries); }
  };
  int fd_ = -1;  ///< Owned by `entries_`.
  std::unique_ptr<DIR, Close> entries_;
};

/// Subtracts the charge for each file below `folder` from `room`, and stops once it is negative.
void deduct_folder(int parent, const char* folder, int depth, std::int64_t& room) {
  if (depth > kDeepest) room = -1;
  Listing listing(parent, folder);
  if (listing.fd() < 0) return;
  for (const char* name = nullptr; room >= 0 && (name = listing.next()) != nullptr;) {
    struct stat status{};
    if (::fstatat(listing.fd(), name, &status, AT_SYMLINK_NOFOLLOW) != 0) continue;
    room -= scratch_charge(status.st_blocks);
    if (S_ISDIR(status.st_mode)) deduct_folder(listing.fd(), name, depth + 1, room);
  }
}

/// Removes a tree of any depth, by moving what lies too deep to the top for another pass.
class Remover {
 public:
  explicit Remover(std::string top) : top_(std::move(top)) {}

  void run() {
    for (int before = -1; before != lifted_;) {
      before = lifted_;
      remove(AT_FDCWD, top_.c_str(), 0);
    }
  }

 private:
  void remove(int parent, const char* name, int depth) {
    if (::unlinkat(parent, name, 0) == 0 || ::unlinkat(parent, name, AT_REMOVEDIR) == 0) return;
    Listing listing(parent, name);
    if (listing.fd() < 0) return;
    if (depth > kDeepest) {
      std::string higher = top_ + "/XXXXXX";
      if (::mkdtemp(higher.data()) == nullptr) return;
      if (::renameat(parent, name, AT_FDCWD, higher.c_str()) == 0) ++lifted_;
      return;
    }
    while (const char* entry = listing.next()) remove(listing.fd(), entry, depth + 1);
    ::unlinkat(parent, name, AT_REMOVEDIR);
  }

  std::string top_;
  int lifted_ = 0;
};

}  // namespace

std::int64_t scratch_charge(std::int64_t blocks) {
  return std::max<std::int64_t>(blocks * 512, 64 << 10);
}

std::int64_t charge_for_tree(const std::string& folder, std::int64_t most) {
  std::int64_t room = most;
  deduct_folder(AT_FDCWD, folder.c_str(), 0, room);
  return most - room;
}

void remove_tree(const std::string& folder) { Remover(folder).run(); }

}  // namespace congkak::arena
