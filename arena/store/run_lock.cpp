#include "arena/store/run_lock.hpp"

#include <fcntl.h>

#include <cerrno>
#include <chrono>
#include <thread>

#include "arena/common/errors.hpp"
#include "arena/common/files.hpp"
#include "arena/common/hash.hpp"
#include "arena/common/private_files.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

/// A file of its own: closing any descriptor of the database would drop SQLite's locks on it.
std::string lock_file_of(const std::string& database_path) {
  return fs::weakly_canonical(fs::absolute(database_path)).string() + "-lock";
}

Descriptor open_lock_file(const std::string& path) {
  create_private_file(path);  // any user who can read it can lock it
  Descriptor file(::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
  if (!file) throw Failure(with_errno("cannot open " + path));
  return file;
}

/// The first byte of the empty lock file is the WriteLock.
struct flock first_byte(short type) {
  return {.l_type = type, .l_whence = SEEK_SET, .l_start = 0, .l_len = 1};
}

/// Each tournament locks another, at an offset hashed from its name.
struct flock byte_of(const std::string& tournament) {
  struct flock byte{};
  byte.l_type = F_WRLCK;
  byte.l_whence = SEEK_SET;
  byte.l_start = static_cast<off_t>(hash_fields({tournament}) >> 2);
  byte.l_len = 1;
  return byte;
}

bool is_locked(const std::string& database_path, struct flock bytes) {
  const Descriptor file(::open(lock_file_of(database_path).c_str(), O_RDONLY | O_CLOEXEC));
  return file && ::fcntl(file.get(), F_OFD_GETLK, &bytes) == 0 && bytes.l_type != F_UNLCK;
}

}  // namespace

RunLock::RunLock(const std::string& database_path, const std::string& tournament) {
  const std::string path = lock_file_of(database_path);
  file_ = open_lock_file(path);
  struct flock byte = byte_of(tournament);
  // A run that was just killed keeps its lock for a moment, through a child between fork and exec.
  for (int attempt = 0; attempt < 20; ++attempt) {
    if (::fcntl(file_.get(), F_OFD_SETLK, &byte) == 0) return;
    if (errno != EAGAIN && errno != EACCES) throw Failure(with_errno("cannot lock " + path));
    std::this_thread::sleep_for(std::chrono::milliseconds(25));
  }
  throw Failure("the tournament " + in_quotes(tournament) + " in " + database_path +
                " is already running in another process; wait for it, or stop it with Ctrl-C");
}

WriteLock::WriteLock(const std::string& database_path)
    : file_(open_lock_file(lock_file_of(database_path))) {}

bool WriteLock::acquire(std::chrono::milliseconds wait) const {
  const auto deadline = std::chrono::steady_clock::now() + wait;
  struct flock byte = first_byte(F_WRLCK);
  while (::fcntl(file_.get(), F_OFD_SETLK, &byte) != 0) {
    if (errno != EAGAIN && errno != EACCES) throw Failure(with_errno("cannot lock the database"));
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::microseconds(200));
  }
  return true;
}

void WriteLock::release() const {
  struct flock byte = first_byte(F_UNLCK);
  ::fcntl(file_.get(), F_OFD_SETLK, &byte);
}

bool is_running(const std::string& database_path, const std::string& tournament) {
  return is_locked(database_path, byte_of(tournament));
}

bool is_any_running(const std::string& database_path) {
  return is_locked(database_path,
                   {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = 1, .l_len = 0});
}

}  // namespace congkak::arena
