#include "arena/games/check/exchange_log.hpp"

#include <utility>

#include "arena/games/channel.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

using From = ExchangeLine::From;

constexpr std::size_t kLoggedLineBytes = 300;
constexpr std::size_t kLoggedLinesPerRequest = 40;

std::string_view without_return(std::string_view line) {
  return line.substr(0, line.size() - (line.ends_with('\r') ? 1 : 0));
}

}  // namespace

void ExchangeLog::add(Speaker speaker, std::string_view text) {
  switch (speaker) {
    case Speaker::arena:
      for (const auto line : split(trim(text), "\n")) add_line(From::arena, line);
      break;
    case Speaker::bot: add_line(From::bot, without_return(text)); break;
    case Speaker::bot_errors: add_errors(text); break;
    case Speaker::remark: add_line(From::note, "(" + std::string(text) + ")"); break;
  }
}

void ExchangeLog::on_ignored(std::string_view line) {
  if (ignored_.size() == kLoggedLinesPerRequest) ignored_.erase(ignored_.begin());
  ignored_.emplace_back(without_return(line));
}

void ExchangeLog::begin_request() {
  request_start_ = exchange_.size();
  ignored_.clear();
}

void ExchangeLog::end_process() {
  if (!error_line_.empty()) add_line(From::bot_stderr, std::exchange(error_line_, ""));
  errors_.clear();
}

void ExchangeLog::add_errors(std::string_view text) {
  errors_ += text;
  if (errors_.size() > Channel::kTailBytes) errors_.erase(0, errors_.size() - Channel::kTailBytes);
  for (const char letter : text) {
    if (letter == '\n') {
      add_line(From::bot_stderr, std::exchange(error_line_, ""));
    } else if (error_line_.size() <= kLoggedLineBytes) {
      error_line_ += letter;
    }
  }
}

/// Of many lines, the first and the last are kept.
void ExchangeLog::add_line(From from, std::string_view text) {
  if (exchange_.size() >= request_start_ + kLoggedLinesPerRequest) {
    const auto gap = exchange_.end() - kLoggedLinesPerRequest / 2;
    *gap = {From::note, "(lines are left out here)"};
    exchange_.erase(gap + 1);
  }
  const std::string_view cut = text.size() > kLoggedLineBytes ? "..." : "";
  exchange_.push_back({from, std::string(text.substr(0, kLoggedLineBytes)).append(cut)});
}

}  // namespace congkak::arena
