#include "arena/web/readers.hpp"

#include "arena/base/errors.hpp"

namespace congkak::arena {

class Readers::Lease {
 public:
  explicit Lease(Readers& readers) : readers_(readers) {
    const std::lock_guard lock(readers_.mutex_);
    try {
      database_ = Database::open_to_read(readers_.path_);
    } catch (const InputError& error) {
      throw Failure(error.what());  // it is not the request that is wrong
    }
    if (!database_) database_ = Database::temporary();
    is_first_ = readers_.leases_++ == 0;
  }

  ~Lease() {
    const std::lock_guard lock(readers_.mutex_);
    if (is_first_) readers_.first_ = std::move(database_);
    database_.reset();
    if (--readers_.leases_ == 0) readers_.first_.reset();
  }

  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;

  const Database& database() const { return *database_; }

 private:
  Readers& readers_;
  std::unique_ptr<Database> database_;
  bool is_first_ = false;
};

Value Readers::read(const std::function<Value(const Database&)>& look) {
  const Lease lease(*this);
  const Transaction snapshot(lease.database(), Transaction::Kind::reading);
  return look(lease.database());
}

}  // namespace congkak::arena
