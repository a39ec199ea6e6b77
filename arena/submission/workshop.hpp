#pragma once

#include <string>

#include "arena/base/descriptor.hpp"

namespace congkak::arena {

/// Two folders in the submissions folder where one entry is worked on. Whoever else submits waits
/// meanwhile. Throws Failure.
class Workshop {
 public:
  explicit Workshop(std::string submissions);
  ~Workshop() { clear(); }
  Workshop(const Workshop&) = delete;
  Workshop& operator=(const Workshop&) = delete;

  std::string unpacked() const { return submissions_ + "/.unpacked"; }
  std::string built() const { return submissions_ + "/.built"; }
  std::string kept(const std::string& hash) const { return submissions_ + "/" + hash; }

  /// A kept folder appears whole or not at all.
  void keep(const std::string& folder, const std::string& hash) const;

 private:
  void clear() const;

  std::string submissions_;
  Descriptor lock_;
};

/// `text` without the paths of a workshop's folders, which mean nothing to an entry's author.
std::string without_workshop(std::string text, const std::string& submissions);

}  // namespace congkak::arena
