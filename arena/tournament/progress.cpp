#include "arena/tournament/progress.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include <fmt/core.h>

#include "arena/base/files.hpp"
#include "arena/base/words.hpp"
#include "arena/output/console.hpp"

namespace congkak::arena {

std::string duration_text(std::chrono::seconds duration) {
  const auto seconds = duration.count();
  if (seconds < 60) return fmt::format("{}s", seconds);
  if (seconds < 3600) return fmt::format("{}m {:02}s", seconds / 60, seconds % 60);
  return fmt::format("{}h {:02}m", seconds / 3600, seconds / 60 % 60);
}

Progress::Progress(std::int64_t stored_before) : stored_before_(stored_before) {}

Progress::~Progress() { show_status(""); }

void Progress::add(std::int64_t games, std::int64_t faults) {
  played_ += games;
  faults_ += faults;
}

std::chrono::duration<double> Progress::elapsed() const {
  return std::chrono::steady_clock::now() - start_;
}

void Progress::show(std::optional<std::int64_t> planned, const std::string& status) {
  if (const char* file = std::getenv(kProgressFileVariable);
      file != nullptr && elapsed() >= next_file_) {
    write_file(file, std::to_string(played_));
    next_file_ = elapsed() + std::chrono::seconds(1);
  }
  if (has_status_line()) {
    show_status(line(planned, status));
  } else if (elapsed() >= next_plain_line_) {
    note(line(planned, status));
    next_plain_line_ =
        elapsed() + std::min<std::chrono::duration<double>>(elapsed(), std::chrono::minutes(1));
  }
}

std::string Progress::line(std::optional<std::int64_t> planned, const std::string& status) const {
  const std::int64_t done = stored_before_ + played_;
  const double rate = static_cast<double>(played_) / elapsed().count();
  std::string text = counted(done, "game");
  if (planned) {
    const std::int64_t total = std::max({*planned, done, std::int64_t{1}});
    text =
        fmt::format("{}/{} games ({}%)", with_commas(done), with_commas(total), 100 * done / total);
    if (played_ > 0) {
      const std::chrono::seconds left(
          std::llround(std::ceil(static_cast<double>(total - done) / rate)));
      text += ", " + duration_text(left) + " left";
    }
  }
  if (played_ > 0) text += fmt::format(", {:.{}f}/s", rate, rate < 10 ? 2 : 0);
  if (faults_ > 0) text += ", " + counted(faults_, "fault");
  return status.empty() ? text : text + ", " + status;
}

}  // namespace congkak::arena
