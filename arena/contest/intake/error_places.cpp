#include "arena/contest/intake/error_places.hpp"

#include <algorithm>
#include <optional>
#include <span>

#include "arena/common/files.hpp"
#include "arena/common/words.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

using OutputLines = std::span<const std::string_view>;

constexpr std::string_view kDigits = "0123456789";

bool has_part(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

bool names_an_error(std::string_view line) {
  return !line.starts_with("at ") &&
         (has_part(line, "error") || has_part(line, "Error") || has_part(line, "Exception"));
}

int number_at_start(std::string_view text) {
  return parse_number(text.substr(0, text.find_first_not_of(kDigits))).value_or(0);
}

/// As in `File "bot.py", line 3, in choose`. The message ends the traceback.
std::optional<ErrorPlace> python_place(std::string_view line, OutputLines later) {
  constexpr std::string_view kStart = "File \"", kMiddle = "\", line ";
  const auto middle = line.find(kMiddle);
  if (!line.starts_with(kStart) || middle == std::string_view::npos) return std::nullopt;
  // The message starts with an exception's name. What the bot printed may be mixed in before it.
  const auto message = std::ranges::find_if(later, [](std::string_view one) {
    return !one.empty() && !has_part(one.substr(0, one.find(':')), " ");
  });
  return ErrorPlace{std::string(line.substr(kStart.size(), middle - kStart.size())),
                    number_at_start(line.substr(middle + kMiddle.size())),
                    std::string(message == later.end() ? "" : *message)};
}

/// Where the first colon is that has a digit after it.
std::size_t colon_before_number(std::string_view line) {
  std::size_t colon = line.find(':');
  while (colon != std::string_view::npos && number_at_start(line.substr(colon + 1)) == 0)
    colon = line.find(':', colon + 1);
  return colon;
}

/// As in `bot.c:3`. What is around it tells which tool wrote it, and so where the message is.
std::optional<ErrorPlace> colon_place(std::string_view line, OutputLines earlier,
                                      OutputLines later) {
  const std::size_t colon = colon_before_number(line);
  if (colon == std::string_view::npos) return std::nullopt;
  std::string_view file = line.substr(0, colon), message;
  const std::string_view rest =
      trim(line.substr(std::min(line.find_first_not_of(":0123456789", colon), line.size())));
  if (line.starts_with("--> ")) {  // rustc
    if (earlier.empty() || !earlier.back().starts_with("error")) return std::nullopt;
    file.remove_prefix(4);
    message = earlier.back();
  } else if (line.starts_with("at ")) {  // a stack trace of Java or Node
    if (has_part(line, "java.base/")) return std::nullopt;
    file.remove_prefix(has_part(file, "(") ? file.find('(') + 1 : 3);
    const auto found = std::find_if(earlier.rbegin(), earlier.rend(), names_an_error);
    if (found != earlier.rend()) message = *found;
  } else if (has_part(line, "panicked at ") || line.starts_with("CMake Error at ")) {
    file.remove_prefix(file.rfind(' ') + 1);
    message = has_part(line, "panicked at '") || later.empty() ? line : later.front();
  } else if (rest.empty() &&
             !line.ends_with(':')) {  // Node, above the line of source that it quotes
    const auto found = std::ranges::find_if(later, names_an_error);
    if (found == later.end()) return std::nullopt;
    message = *found;
  } else if (rest.starts_with("error") || rest.starts_with("fatal error") ||
             file.ends_with(".yaml") || file.ends_with(".yml")) {
    message = rest;
  } else {
    return std::nullopt;
  }
  if (file.starts_with("file://")) file.remove_prefix(7);
  return ErrorPlace{std::string(file), number_at_start(line.substr(colon + 1)),
                    std::string(message)};
}

/// Without the word that a check's exchange puts before each line of standard error.
std::vector<std::string_view> lines_as_printed(std::string_view output) {
  constexpr std::string_view kSpeaker = "stderr: ";
  std::vector<std::string_view> lines;
  while (!output.empty()) {
    const std::string_view line = output.substr(0, output.find('\n'));
    output.remove_prefix(std::min(line.size() + 1, output.size()));
    lines.push_back(line.substr(line.starts_with(kSpeaker) ? kSpeaker.size() : 0));
  }
  return lines;
}

}  // namespace

std::vector<ErrorPlace> error_places(std::string_view output) {
  constexpr std::size_t kMostPlaces = 20, kLongestMessage = 300;
  constexpr std::size_t kLinesAround = 100;  // Keeps the work small, whatever a build prints.
  const std::vector<std::string_view> all = lines_as_printed(output);
  const OutputLines lines(all);
  std::vector<ErrorPlace> places;
  for (std::size_t at = 0; at < lines.size() && places.size() < kMostPlaces; ++at) {
    const OutputLines earlier = lines.first(at).last(std::min(at, kLinesAround));
    const OutputLines later = lines.subspan(at + 1, std::min(lines.size() - at - 1, kLinesAround));
    auto place = python_place(trim(lines[at]), later);
    const bool is_python = place.has_value();
    if (!place) place = colon_place(trim(lines[at]), earlier, later);
    if (!place) continue;
    const fs::path file = fs::path(place->file).lexically_normal();
    if (file.is_absolute() || !file.has_extension() || place->file.starts_with('<') ||
        has_part(place->file, ":"))
      continue;
    place->file = file;
    place->message = cut_to(place->message, kLongestMessage);
    if (std::ranges::any_of(places, [&](const ErrorPlace& known) {
          return known.file == place->file && known.line == place->line;
        }))
      continue;
    // Python alone prints the innermost call last.
    places.insert(is_python ? places.begin() : places.end(), std::move(*place));
  }
  return places;
}

}  // namespace congkak::arena
