#include "arena/web/read_connections.hpp"

#include <sys/stat.h>

#include <algorithm>

#include <fmt/format.h>

#include "arena/common/errors.hpp"

namespace congkak::arena {
namespace {

/// Differs after any change to the database or its log.
std::string file_stamp(const std::string& path) {
  std::string stamp;
  for (const std::string& file : {path, path + "-wal"}) {
    struct stat status{};
    if (::stat(file.c_str(), &status) != 0) continue;
    stamp += fmt::format("{} {} {}.{} ", status.st_ino, status.st_size, status.st_mtim.tv_sec,
                         status.st_mtim.tv_nsec);
  }
  return stamp;
}

std::unique_ptr<Database> open_or_empty(const std::string& path, const Audience& audience) {
  try {
    auto database = Database::open_to_read(path);
    if (!database) return Database::temporary();
    restrict_to(*database, audience);
    return database;
  } catch (const InputError& error) {
    throw Failure(error.what());  // it is not the request that is wrong
  }
}

}  // namespace

class ReadConnections::Lease {
 public:
  Lease(ReadConnections& all, const Audience& audience) : all_(all) {
    open(audience);
    if (copy_) turn_ = std::unique_lock(copy_->mutex);
  }

  ~Lease() {
    if (copy_) return;
    const std::lock_guard lock(all_.mutex_);
    if (is_first_) all_.first_ = std::move(database_);
    database_.reset();
    if (--all_.leases_ == 0) all_.first_.reset();
  }
  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;

  const Database& database() const { return copy_ ? *copy_->database : *database_; }

 private:
  void open(const Audience& audience) {
    const std::lock_guard lock(all_.mutex_);
    std::string stamp = file_stamp(all_.path_);
    if (!all_.copy_ || all_.copy_->file_stamp != stamp) {
      all_.copy_.reset();
      database_ = open_or_empty(all_.path_, audience);
      if (!database_->is_copy()) {
        is_first_ = all_.leases_++ == 0;
        return;
      }
      all_.copy_ = std::make_shared<Copy>();
      all_.copy_->database = std::move(database_);
      all_.copy_->file_stamp = std::move(stamp);
    }
    copy_ = all_.copy_;
  }

  ReadConnections& all_;
  std::unique_ptr<Database> database_;
  bool is_first_ = false;
  std::shared_ptr<Copy> copy_;
  std::unique_lock<std::mutex> turn_;
};

std::unique_ptr<Database> ReadConnections::take_idle(const Audience& audience) {
  const std::lock_guard lock(mutex_);
  const auto found = std::ranges::find(idle_, audience, &Idle::audience);
  if (found == idle_.end()) return nullptr;
  auto database = std::move(found->database);
  idle_.erase(found);
  return database;
}

void ReadConnections::read(const Audience& audience,
                           const std::function<void(const Database&)>& look) {
  const auto look_at_one_moment = [&](const Database& database) {
    const Transaction snapshot(database, Transaction::Kind::reading);
    look(database);
  };
  if (lifetime_ == Lifetime::fresh) return look_at_one_moment(Lease(*this, audience).database());
  auto database = take_idle(audience);
  if (!database) database = open_or_empty(path_, audience);
  look_at_one_moment(*database);
  constexpr std::size_t kMostIdle = 16;
  const std::lock_guard lock(mutex_);
  idle_.push_front({audience, std::move(database)});
  if (idle_.size() > kMostIdle) idle_.pop_back();
}

}  // namespace congkak::arena
