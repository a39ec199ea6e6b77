#include "arena/contest/intake/build_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <cerrno>
#include <cstdio>

#include "arena/common/errors.hpp"
#include "arena/common/files.hpp"
#include "arena/common/private_files.hpp"
#include "arena/common/stop.hpp"
#include "arena/processes/leftovers.hpp"

namespace congkak::arena {

BuildFolder::BuildFolder(std::string submissions, const std::stop_token& stop)
    : submissions_(std::move(submissions)) {
  create_private_folder(submissions_);
  const std::string lock = submissions_ + "/.lock";
  lock_ = Descriptor(::open(lock.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  if (!lock_) throw Failure(with_errno("cannot write in " + submissions_));
  while (::flock(lock_.get(), LOCK_EX | LOCK_NB) != 0) {
    if (errno != EWOULDBLOCK) throw Failure(with_errno("cannot lock " + lock));
    throw_if_stopped(stop);
    ::usleep(50'000);
  }
  // A `submit` that was killed may have left files behind.
  clear();
}

void BuildFolder::clear() const {
  remove_tree(unpacked());
  remove_tree(built());
  remove_tree(replaced());
}

void BuildFolder::keep(const std::string& folder, const std::string& hash) const {
  std::rename(kept(hash).c_str(), replaced().c_str());
  if (std::rename(folder.c_str(), kept(hash).c_str()) != 0) {
    throw Failure(with_errno("cannot make " + kept(hash)));
  }
  const Descriptor parent(::open(submissions_.c_str(), O_RDONLY | O_CLOEXEC));
  if (parent) ::fsync(parent.get());
}

void BuildFolder::check_in_place() const {
  std::error_code missing;
  if (!fs::equivalent("/proc/self/fd/" + std::to_string(lock_.get()), submissions_ + "/.lock",
                      missing)) {
    throw Failure(submissions_ + " was moved or removed while a bot was being submitted");
  }
}

std::string without_build_folder(std::string text, const std::string& submissions) {
  for (const char* name : {"/.unpacked/", "/.built/"}) {
    const std::string path = submissions + name;
    for (std::size_t at = 0; (at = text.find(path, at)) != std::string::npos;) {
      text.erase(at, path.size());
    }
  }
  return text;
}

}  // namespace congkak::arena
