#include "arena/machines/worker/shelf.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

#include <fmt/format.h>

#include "arena/common/descriptor.hpp"
#include "arena/common/errors.hpp"
#include "arena/common/free_space.hpp"
#include "arena/common/hash.hpp"
#include "arena/common/private_files.hpp"
#include "arena/common/write_all.hpp"
#include "arena/processes/leftovers.hpp"
#include "arena/processes/program/paths.hpp"
#include "arena/processes/program/version.hpp"

namespace congkak::arena {
namespace {

constexpr std::int64_t kRoomToKeep = std::int64_t{1} << 30;

/// Another user may have made a folder of this name in /tmp, to read or change what goes into it.
void make_own_folder(const fs::path& folder) {
  create_private_folder(folder.parent_path());
  ::mkdir(folder.c_str(), S_IRWXU);
  struct stat status{};
  if (::lstat(folder.c_str(), &status) != 0)
    throw Failure(with_errno("cannot make " + folder.string()));
  if (!S_ISDIR(status.st_mode) || status.st_uid != ::geteuid() ||
      (status.st_mode & (S_IRWXG | S_IRWXO)) != 0)
    throw Failure(folder.string() +
                  " is not this user's alone; remove it, or name another `folder:`");
  if (struct statvfs disk{};
      ::statvfs(folder.c_str(), &disk) == 0 && (disk.f_flag & ST_NOEXEC) != 0)
    throw Failure("programs cannot run from " + folder.string() +
                  ", which is mounted noexec; name another `folder:`");
}

}  // namespace

std::string stamp_of_copy(const std::string& folder, const Manifest& files,
                          const std::string& dir) {
  struct stat status{};
  ::lstat(dir.c_str(), &status);
  Sha256 hash;
  hash.add_field(std::to_string(status.st_ino));
  for (const auto& [name, digest] : files) hash.add_field(file_stamp(folder + name));
  return to_hex(hash.finish());
}

Shelf::Shelf(const std::string& parent, Outbox& outbox)
    : top_(fs::path(real_path(parent.empty() ? fs::temp_directory_path().string() : parent)) /
           ("congkak-worker-" + std::to_string(::geteuid()))),
      own_(top_ / "workers" / random_seed()),
      outbox_(outbox) {
  make_own_folder(top_);
  remove_old();
  for (const fs::path& folder : {top_ / "submissions", top_ / "bots", own_})
    create_private_folder(folder);
}

Shelf::~Shelf() { remove_tree(own_); }

bool Shelf::is_gone() const { return ::access(own_.c_str(), F_OK) != 0; }

/// If another worker still uses what is removed, that worker fails and is started again. No bot is
/// blamed: see stamp_of_copy().
void Shelf::remove_old() {
  using namespace std::chrono_literals;
  std::multimap<fs::file_time_type, fs::path> by_last_use;
  std::error_code vanished;
  for (const char* kind : {"submissions", "bots", "workers"}) {
    for (const auto& entry : fs::directory_iterator(top_ / kind, vanished))
      by_last_use.emplace(entry.last_write_time(vanished), entry.path());
  }
  for (const auto& [used, folder] : by_last_use) {
    const auto age = fs::file_time_type::clock::now() - used;
    if (age < 1h || (age < 7 * 24h && free_bytes(top_) > kRoomToKeep)) return;
    if (folder != own_) remove_tree(folder);
  }
}

fs::path Shelf::fetch(const PortableProgram& program, const std::stop_token& stop) {
  // It is not made again here, because only a new start checks whose folder it is.
  if (is_gone()) throw Failure(own_.string() + " is missing");
  fs::path folder = top_ / (program.is_submission ? "submissions" : "bots") / program.hash;
  if (program.files.empty()) create_private_folder(folder);
  // The first answer may be to an older question, of a run that has been closed since.
  for (int asked = 0;; ++asked) {
    const auto damage = find_damage(folder, program.files);
    if (!damage) break;
    if (asked == 2) throw Failure("a bot's files did not arrive as they were sent: " + *damage);
    std::unique_lock lock(mutex_);
    if (awaited_.emplace(program.hash, folder).second) {
      errors_.erase(program.hash);
      remove_old();
      outbox_.add(message::WantFiles{program.hash});
    }
    if (!arrived_.wait(lock, stop, [&] { return !awaited_.contains(program.hash); }))
      throw Interrupted();
    if (errors_.contains(program.hash)) throw Failure(errors_.at(program.hash));
  }
  for (const fs::path& used : {folder, own_}) ::utimensat(AT_FDCWD, used.c_str(), nullptr, 0);
  return folder;
}

/// Files that do not fit on the disk stop only the games of their own bot.
void Shelf::add(const message::FilePart& part) {
  const std::lock_guard lock(mutex_);
  try {
    if (!errors_.contains(part.hash)) write(part);
  } catch (const std::exception& error) {
    errors_[part.hash] = error.what();
  }
}

void Shelf::write(const message::FilePart& part) {
  const fs::path folder = own_ / "arriving" / part.hash;
  const fs::path path = fs::path(folder.string() + part.name).lexically_normal();
  if (!is_within(path.string(), own_.string()))
    throw Failure("the arena sent a file outside a bot's folder");
  create_private_folder(path.parent_path());
  if (part.is_link) return fs::create_symlink(part.bytes, path);
  const Descriptor file(::open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW | O_CLOEXEC,
                               part.runs ? 0700 : 0600));
  if (!file) throw Failure(with_errno("cannot write " + path.string()));
  write_all(file.get(), part.bytes, path);
}

void Shelf::complete(const std::string& hash) {
  const std::lock_guard lock(mutex_);
  const auto awaited = awaited_.extract(hash);
  const fs::path arrived = own_ / "arriving" / hash;
  if (std::error_code is_there; awaited && !errors_.contains(hash) && fs::exists(arrived)) {
    fs::rename(arrived, awaited.mapped(), is_there);
    // The folder that is there is either damaged, or was put there by another worker just now.
    if (is_there && find_damage(awaited.mapped(), manifest_of(arrived))) {
      remove_tree(awaited.mapped());
      fs::rename(arrived, awaited.mapped(), is_there);
    }
  }
  remove_tree(arrived);
  arrived_.notify_all();
}

}  // namespace congkak::arena
