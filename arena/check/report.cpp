#include <algorithm>
#include <array>

#include "arena/base/unicode.hpp"
#include "arena/check/check.hpp"

namespace congkak::arena {

std::string_view to_string(CheckItem::Status status) {
  constexpr std::array<std::string_view, 4> kNames{"passed", "warning", "failed", "skipped"};
  return kNames[static_cast<std::size_t>(status)];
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
  constexpr std::array<std::string_view, 4> kSpeakers{
      "arena:  ", "bot:    ", "stderr: ", "        "};
  std::string text;
  for (std::size_t i = exchange.size() - std::min(lines, exchange.size()); i < exchange.size();
       ++i) {
    text.append(kSpeakers[static_cast<std::size_t>(exchange[i].from)]);
    text.append(printable(exchange[i].text)).append("\n");
  }
  return text;
}

}  // namespace congkak::arena
