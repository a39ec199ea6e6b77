#pragma once

#include <stop_token>
#include <string>

#include "arena/common/descriptor.hpp"

namespace congkak::arena {

// Several uploads can be built at once, also by several processes. They agree through locks on the
// bytes of one file in the submissions folder, which the kernel releases even after a `kill -9`.

/// Where one upload is unpacked and built, inside the submissions folder. Throws Failure.
class BuildFolder {
 public:
  BuildFolder(std::string submissions, const std::stop_token& stop);
  ~BuildFolder() { clear(); }
  BuildFolder(const BuildFolder&) = delete;
  BuildFolder& operator=(const BuildFolder&) = delete;

  std::string unpacked() const { return own("unpacked"); }
  std::string built() const { return own("built"); }
  std::string kept(const std::string& hash) const { return submissions_ + "/" + hash; }

  /// Waits until no other BuildFolder works on kept(hash), and keeps them from it for as long as
  /// this one lives. Two builds of the same source may differ, so only one of them must be stored.
  void claim(const std::string& hash, const std::stop_token& stop) const;

  /// Moves `folder` to kept(hash), in place of what is there. That is whole or missing at any
  /// moment.
  void keep(const std::string& folder, const std::string& hash) const;

  /// Throws Failure if the submissions folder has been moved or removed meanwhile.
  void check_in_place() const;

 private:
  std::string own(const std::string& use) const {
    return submissions_ + "/." + use + "-" + std::to_string(number_);
  }
  std::string replaced() const { return own("replaced"); }
  void clear() const;

  std::string submissions_;
  Descriptor lock_;
  int number_ = 1;  ///< The lowest that no other BuildFolder had.
};

/// Waits until no BuildFolder is in use, and lets none be made for as long as it lives. It also
/// removes what killed builds have left behind. Throws Failure.
class BuildsPaused {
 public:
  explicit BuildsPaused(const std::string& submissions);

 private:
  Descriptor lock_;
};

/// `text` with the paths of a bot's files as its author knows them: `bot.py` for
/// `SUBMISSIONS/FOLDER/bot.py`, here or on a worker.
std::string without_folders(const std::string& text, const std::string& submissions);

}  // namespace congkak::arena
