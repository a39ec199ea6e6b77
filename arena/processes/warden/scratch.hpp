#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "arena/processes/launch.hpp"

namespace congkak::warden {

/// A confined bot's private folder, removed with this object. Without confinement there is none.
class Scratch {
 public:
  explicit Scratch(const std::optional<arena::Confinement>& confinement);
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  const std::string& path() const { return path_; }
  /// Whether `file` is, or was, in a folder that the bot may write.
  bool holds(std::string_view file) const;
  /// The bytes used, counted until they are above `most`.
  std::int64_t bytes(std::int64_t most) const;

  /// Whether a disk that the bot may write is full.
  bool is_disk_full() const;

 private:
  std::string path_;
  std::string build_folder_;
};

}  // namespace congkak::warden
