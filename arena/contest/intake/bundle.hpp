#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "arena/common/hash.hpp"

namespace congkak::arena {

struct BundleLimits {
  std::int64_t mebibytes = 100;
  std::int64_t files = 5000;
};

/// An upload's files, held in memory so that nothing reaches the disk before all of it is checked.
/// What is wrong with the upload throws InputError.
class Bundle {
 public:
  struct File {
    std::string content;  ///< Or a link's target.
    bool is_link = false;
  };

  explicit Bundle(BundleLimits limits) : limits_(limits) {}

  /// Counts `bytes` toward the size limit. Call it before reading them.
  void reserve(std::int64_t bytes);
  /// `path` may have backslashes. Clutter such as __MACOSX is dropped.
  void add(const std::string& path, File file);

  const std::map<std::string, File>& files() const { return files_; }
  /// The folder that holds everything, or empty if there is none.
  std::string top_folder() const;
  /// Moves what is in `folder` to the top.
  void lift(const std::string& folder);
  void remove(const std::string& path) { files_.erase(path); }
  void rename(const std::string& path, const std::string& new_path);
  BundleLimits limits() const { return limits_; }

  /// Modes and dates are left out, so a folder and a zip of it are the same.
  void add_to(Sha256& hash) const;
  /// Refuses links that lead outside. Programs and scripts get their run bit.
  void write_to(const std::string& folder) const;

 private:
  void check_layout() const;
  bool leads_outside(const std::string& link) const;

  BundleLimits limits_;
  std::int64_t bytes_ = 0;
  std::map<std::string, File> files_;
};

/// `path` with slashes and no `.` parts. Throws InputError if it leads outside, or is too long.
std::string path_in_upload(std::string path);

}  // namespace congkak::arena
