#include "arena/games/transcript.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <cctype>
#include <chrono>
#include <utility>

#include <fmt/format.h>

#include "arena/common/errors.hpp"
#include "arena/common/files.hpp"
#include "arena/common/hash.hpp"
#include "arena/common/private_files.hpp"
#include "arena/common/unicode.hpp"
#include "arena/common/write_all.hpp"

namespace congkak::arena {
namespace {

constexpr std::string_view kNoGameId = "(not stored)";

std::string time_of_day() {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  const auto ms = std::chrono::duration_cast<std::chrono::milliseconds>(now).count();
  return fmt::format("{:02}:{:02}:{:02}.{:03}", ms / 3'600'000 % 24, ms / 60'000 % 60,
                     ms / 1000 % 60, ms % 1000);
}

}  // namespace

Transcript::Transcript(const std::string& path, std::size_t most_bytes)
    : path_(path), most_bytes_(most_bytes) {
  // A transcript shows each game's seed and the bot's own output.
  create_private_folder(fs::path(path).parent_path());
  create_private_file(path);
  file_ = Descriptor(::open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600));
  struct stat status{};
  if (!file_ || ::fstat(file_.get(), &status) != 0)
    throw Failure(with_errno("cannot write " + path));
  size_ = static_cast<std::size_t>(status.st_size);
}

Transcript::~Transcript() {
  try {
    finish_error_line();
  } catch (const Failure&) {
    return;  // The games are over, so a full disk costs only this last line.
  }
}

void Transcript::add(Speaker speaker, std::string_view lines) {
  constexpr std::size_t kLongestErrorLine = 16 << 10;
  if (speaker != Speaker::bot_errors) {
    finish_error_line();
    return write_lines(speaker, lines);
  }
  if (const auto last = lines.rfind('\n'); last != std::string_view::npos) {
    error_line_ += lines.substr(0, last + 1);
    finish_error_line();
    lines.remove_prefix(last + 1);
  }
  error_line_ += lines;
  if (error_line_.size() > kLongestErrorLine) finish_error_line();
}

void Transcript::finish_error_line() {
  if (!error_line_.empty()) write_lines(Speaker::bot_errors, std::exchange(error_line_, ""));
}

void Transcript::write_lines(Speaker speaker, std::string_view lines) {
  if (size_ > most_bytes_) return;
  const std::string prefix = fmt::format("{} {} ", time_of_day(), static_cast<char>(speaker));
  std::string text;
  do {
    const auto end = std::min(lines.find('\n'), lines.size());
    text.append(prefix).append(printable(lines.substr(0, end))).append("\n");
    lines.remove_prefix(std::min(end + 1, lines.size()));
  } while (!lines.empty());
  write(std::move(text));
}

void Transcript::write(std::string text) {
  size_ += text.size();
  if (size_ > most_bytes_) text += "# The transcript has reached its size limit, and stops here.\n";
  write_all(file_.get(), text, path_);
}

std::optional<std::int64_t> Transcript::add_part(const std::string& lines) {
  if (size_ <= most_bytes_) write(lines);
  if (size_ > most_bytes_) return std::nullopt;
  return ::lseek(file_.get(), 0, SEEK_CUR) - std::ssize(lines);
}

std::optional<TranscriptGap> Transcript::add_game_title(std::string_view title) {
  add(Speaker::remark, fmt::format("{}; game id {}", title, kNoGameId));
  if (size_ > most_bytes_) return std::nullopt;
  return TranscriptGap{path_, ::lseek(file_.get(), 0, SEEK_CUR) - std::ssize(kNoGameId) - 1};
}

void write_game_id(const TranscriptGap& gap, std::int64_t id) {
  // Opened anew, since with O_APPEND Linux writes at the end whatever the offset.
  const Descriptor file(::open(gap.path.c_str(), O_RDWR | O_CLOEXEC));
  std::string text(kNoGameId.size(), ' ');
  if (::pread(file.get(), text.data(), text.size(), gap.offset) < 0 || text != kNoGameId) return;
  text = fmt::format("{:<{}}", id, kNoGameId.size());
  if (::pwrite(file.get(), text.data(), kNoGameId.size(), gap.offset) < 0)
    throw Failure(with_errno("cannot write " + gap.path));
}

std::string as_file_name(std::string_view name) {
  std::string safe;
  for (const char letter : name) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool plain = byte >= 0x80 || std::isalnum(byte) != 0 || letter == '_' ||
                       (!safe.empty() && (letter == '-' || letter == '.'));
    safe += plain ? std::string(1, letter) : fmt::format("%{:02X}", byte);
  }
  constexpr std::size_t kLongest = 200;
  if (safe.size() <= kLongest) return safe;
  return fmt::format("{}-{:x}", to_utf8(safe.substr(0, kLongest)), hash_fields({name}));
}

}  // namespace congkak::arena
