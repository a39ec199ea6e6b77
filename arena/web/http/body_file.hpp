#pragma once

#include <string>
#include <string_view>

#include "arena/common/descriptor.hpp"

namespace congkak::arena {

/// A new file for a request's body, removed with this object. Throws Failure.
class BodyFile {
 public:
  explicit BodyFile(const std::string& folder);
  ~BodyFile();
  BodyFile(const BodyFile&) = delete;
  BodyFile& operator=(const BodyFile&) = delete;

  void append(std::string_view bytes);
  const std::string& path() const { return path_; }

 private:
  std::string path_;
  Descriptor file_;
};

}  // namespace congkak::arena
