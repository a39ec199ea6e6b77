#include "arena/contest/intake/build_folder.hpp"

#include <fcntl.h>

#include <cerrno>
#include <cstdio>

#include "arena/common/errors.hpp"
#include "arena/common/files.hpp"
#include "arena/common/private_files.hpp"
#include "arena/common/stop.hpp"
#include "arena/processes/leftovers.hpp"

namespace congkak::arena {

namespace {

/// A BuildFolder passes this byte on its way in, and BuildsPaused holds it. So new builds cannot
/// keep BuildsPaused waiting for ever.
constexpr off_t kGateByte = 0;
/// Each BuildFolder holds the byte of its number. The bytes after these stand for hashes.
constexpr int kMostBuildFolders = 65'536;

Descriptor open_build_lock(const std::string& submissions) {
  create_private_folder(submissions);
  Descriptor lock(::open((submissions + "/.lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  if (!lock) throw Failure(with_errno("cannot write in " + submissions));
  return lock;
}

/// `type` is F_WRLCK or F_UNLCK. Returns false if another has any of the bytes.
bool try_byte_lock(const Descriptor& file, short type, off_t first, off_t count = 1) {
  struct flock range{.l_type = type, .l_whence = SEEK_SET, .l_start = first, .l_len = count};
  if (::fcntl(file.get(), F_OFD_SETLK, &range) == 0) return true;
  if (errno == EAGAIN || errno == EACCES) return false;
  throw Failure(with_errno("cannot lock the folder of the submissions"));
}

void await_byte_lock(const Descriptor& file, off_t first, off_t count,
                     const std::stop_token& stop) {
  while (!try_byte_lock(file, F_WRLCK, first, count)) {
    throw_if_stopped(stop);
    ::usleep(20'000);
  }
}

/// A worker keeps a bot in `ITS-FOLDER/submissions/HASH/`, and only the worker knows that folder.
std::string without_workers_folders(const std::string& text) {
  constexpr std::string_view kMark = "/submissions/", kBeforePath = " \n\"'(", kUrl = "file://";
  constexpr std::size_t kHashSize = 64;
  std::string shown;
  std::size_t copied = 0;
  for (std::size_t at = 0; (at = text.find(kMark, at)) != std::string::npos; ++at) {
    const std::size_t end = text.find_first_not_of("0123456789abcdef", at + kMark.size());
    if (at < copied || end != at + kMark.size() + kHashSize || text[end] != '/') continue;
    std::size_t start = at;
    while (start > copied && kBeforePath.find(text[start - 1]) == std::string_view::npos) --start;
    if (text.compare(start, kUrl.size(), kUrl) == 0) start += kUrl.size();
    shown.append(text, copied, start - copied);
    copied = end + 1;
  }
  return shown.append(text, copied);
}

}  // namespace

BuildFolder::BuildFolder(std::string submissions, const std::stop_token& stop)
    : submissions_(std::move(submissions)), lock_(open_build_lock(submissions_)) {
  await_byte_lock(lock_, kGateByte, 1, stop);
  while (!try_byte_lock(lock_, F_WRLCK, number_)) ++number_;
  try_byte_lock(lock_, F_UNLCK, kGateByte);
  // A `submit` that was killed may have left files behind.
  clear();
}

void BuildFolder::clear() const {
  remove_tree(unpacked());
  remove_tree(built());
  remove_tree(replaced());
}

void BuildFolder::claim(const std::string& hash, const std::stop_token& stop) const {
  const auto byte = static_cast<off_t>(std::stoll(hash.substr(0, 12), nullptr, 16));
  await_byte_lock(lock_, kMostBuildFolders + 1 + byte, 1, stop);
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

BuildsPaused::BuildsPaused(const std::string& submissions) : lock_(open_build_lock(submissions)) {
  await_byte_lock(lock_, kGateByte, 1, {});
  await_byte_lock(lock_, 1, kMostBuildFolders, {});
  for (const auto& entry : fs::directory_iterator(submissions)) {
    if (entry.is_directory() && entry.path().filename().string().starts_with('.'))
      remove_tree(entry.path());
  }
}

std::string without_folders(const std::string& text, const std::string& submissions) {
  const std::string start = submissions + "/";
  std::string shown;
  std::size_t copied = 0;
  for (std::size_t at = 0; (at = text.find(start, at)) != std::string::npos;) {
    const std::size_t end = text.find_first_of("/ \n", at + start.size());
    if (end != std::string::npos && text[end] == '/') {
      shown.append(text, copied, at - copied);
      copied = end + 1;
    }
    at = end;
  }
  return without_workers_folders(shown.append(text, copied));
}

}  // namespace congkak::arena
