#pragma once

#include <stop_token>
#include <string>

#include "arena/common/descriptor.hpp"

namespace congkak::arena {

/// Where one upload is unpacked and built, inside the submissions folder. It holds a lock, so other
/// `submit` commands wait. Throws Failure.
class BuildFolder {
 public:
  BuildFolder(std::string submissions, const std::stop_token& stop);
  ~BuildFolder() { clear(); }
  BuildFolder(const BuildFolder&) = delete;
  BuildFolder& operator=(const BuildFolder&) = delete;

  std::string unpacked() const { return submissions_ + "/.unpacked"; }
  std::string built() const { return submissions_ + "/.built"; }
  std::string kept(const std::string& hash) const { return submissions_ + "/" + hash; }

  /// Moves `folder` to kept(hash), in place of what is there. That is whole or missing at any
  /// moment.
  void keep(const std::string& folder, const std::string& hash) const;

  /// Throws Failure if the submissions folder has been moved or removed meanwhile.
  void check_in_place() const;

 private:
  std::string replaced() const { return submissions_ + "/.replaced"; }
  void clear() const;

  std::string submissions_;
  Descriptor lock_;
};

/// `text` without the paths of a BuildFolder, which mean nothing to an upload's author.
std::string without_build_folder(std::string text, const std::string& submissions);

}  // namespace congkak::arena
