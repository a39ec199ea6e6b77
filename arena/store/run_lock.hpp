#pragma once

#include <string>

#include "arena/common/descriptor.hpp"

namespace congkak::arena {

/// The sole right to change one tournament of a database. The kernel gives it up when the
/// process ends, however it ends.
class RunLock {
 public:
  /// Throws Failure if another run has it. The database's folder must exist.
  RunLock(const std::string& database_path, const std::string& tournament);

 private:
  Descriptor file_;
};

bool is_running(const std::string& database_path, const std::string& tournament);
bool is_any_running(const std::string& database_path);

}  // namespace congkak::arena
