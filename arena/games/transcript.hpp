#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "arena/common/descriptor.hpp"
#include "arena/common/model/game_record.hpp"
#include "arena/games/recorder.hpp"

namespace congkak::arena {

/// A file of all that is said to and by one bot on one court. Throws Failure.
class Transcript : public Recorder {
 public:
  /// Appends to the file.
  Transcript(const std::string& path, std::size_t most_bytes);

  ~Transcript() override;
  Transcript(const Transcript&) = delete;
  Transcript& operator=(const Transcript&) = delete;

  void add(Speaker speaker, std::string_view lines) override;
  /// A remark that ends in room for a game's id, unless the file is at its limit.
  std::optional<TranscriptGap> add_game_title(std::string_view title);
  /// Lines that a worker's transcript has written. Returns where they begin, unless the file is at
  /// its limit.
  std::optional<std::int64_t> add_part(const std::string& lines);

 private:
  void write(std::string text);
  void write_lines(Speaker speaker, std::string_view lines);
  void finish_error_line();

  std::string path_;
  std::size_t most_bytes_;
  Descriptor file_;
  std::size_t size_ = 0;
  /// A bot may write one line of standard error in several pieces, which are put together here.
  std::string error_line_;
};

/// Does nothing if the file has been removed or changed.
void write_game_id(const TranscriptGap& gap, std::int64_t id);

/// `name` as one harmless part of a path; different names stay different.
std::string as_file_name(std::string_view name);

}  // namespace congkak::arena
