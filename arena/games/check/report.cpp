#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "arena/common/unicode.hpp"
#include "arena/games/check/check.hpp"

namespace congkak::arena {

std::string_view to_string(CheckItem::Status status) {
  constexpr std::array<std::string_view, 4> kNames{"passed", "warning", "failed", "skipped"};
  return kNames[static_cast<std::size_t>(status)];
}

std::string_view to_string(ExchangeLine::From from) {
  constexpr std::array<std::string_view, 5> kNames{"arena", "bot", "stderr", "build", "note"};
  return kNames[static_cast<std::size_t>(from)];
}

const CheckItem* CheckReport::failure() const {
  const auto found = std::ranges::find(items, CheckItem::Status::failed, &CheckItem::status);
  return found == items.end() ? nullptr : &*found;
}

std::string CheckReport::summary() const {
  const CheckItem* item = failure();
  if (item == nullptr) return "";
  return printable(item->title + ": " + item->problem +
                   (item->advice.empty() ? "" : ". " + item->advice));
}

std::string CheckReport::last_exchange(std::size_t lines) const {
  std::string text;
  for (std::size_t i = exchange.size() - std::min(lines, exchange.size()); i < exchange.size();
       ++i) {
    const auto& [from, line] = exchange[i];
    const auto speaker =
        from == ExchangeLine::From::note ? "" : fmt::format("{}:", to_string(from));
    text += fmt::format("{:<8}{}\n", speaker, printable_lines(line));
  }
  return text;
}

}  // namespace congkak::arena
