#include "arena/submission/workshop.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <cerrno>
#include <cstdio>

#include "arena/base/errors.hpp"
#include "arena/base/files.hpp"
#include "arena/base/signals.hpp"
#include "arena/process/leavings.hpp"

namespace congkak::arena {

Workshop::Workshop(std::string submissions) : submissions_(std::move(submissions)) {
  std::error_code reported_by_open;
  fs::create_directories(submissions_, reported_by_open);
  const std::string lock = submissions_ + "/.lock";
  lock_ = Descriptor(::open(lock.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  if (!lock_) throw Failure(with_errno("cannot write in " + submissions_));
  while (::flock(lock_.get(), LOCK_EX | LOCK_NB) != 0) {
    if (errno != EWOULDBLOCK) throw Failure(with_errno("cannot lock " + lock));
    if (interrupted()) throw Interrupted();
    ::usleep(50'000);
  }
  // A submit that was killed has left its work.
  clear();
}

void Workshop::clear() const {
  remove_tree(unpacked());
  remove_tree(built());
}

void Workshop::keep(const std::string& folder, const std::string& hash) const {
  if (std::rename(folder.c_str(), kept(hash).c_str()) != 0) {
    throw Failure(with_errno("cannot make " + kept(hash)));
  }
  const Descriptor parent(::open(submissions_.c_str(), O_RDONLY | O_CLOEXEC));
  if (parent) ::fsync(parent.get());
}

std::string without_workshop(std::string text, const std::string& submissions) {
  for (const char* name : {"/.unpacked/", "/.built/"}) {
    const std::string path = submissions + name;
    for (std::size_t at = 0; (at = text.find(path, at)) != std::string::npos;) {
      text.erase(at, path.size());
    }
  }
  return text;
}

}  // namespace congkak::arena
