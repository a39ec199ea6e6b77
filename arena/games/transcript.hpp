#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "arena/common/descriptor.hpp"
#include "arena/games/recorder.hpp"

namespace congkak::arena {

/// A file of all that is said to and by one bot in one worker. Throws Failure.
class Transcript : public Recorder {
 public:
  /// A bot could otherwise fill the disk.
  static constexpr std::size_t kMostBytes = std::size_t{256} << 20;

  /// Appends to the file.
  explicit Transcript(const std::string& path);

  void add(Speaker speaker, std::string_view lines) override;

 private:
  std::string path_;
  Descriptor file_;
  std::size_t size_ = 0;
};

/// `name` as one harmless part of a path; different names stay different.
std::string as_file_name(std::string_view name);

}  // namespace congkak::arena
