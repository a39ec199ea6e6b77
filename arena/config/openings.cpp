#include "arena/config/openings.hpp"

#include <fmt/format.h>

#include "arena/common/errors.hpp"
#include "arena/common/unicode.hpp"
#include "engine/rules/notation.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

StepLine parse_opening(std::string text, const Rules& rules) {
  // What a spreadsheet puts around and between cells.
  for (const char* noise : {"\"", ";", "\xC2\xA0"}) replace_all(text, noise, " ");
  StepLine line = parse_step_line(rules, text);
  const State start = start_at(rules, line.position);
  // Scores by seeds and adjudication rest on the number.
  if (const int wanted = State(rules).total_seeds(); start.total_seeds() != wanted) {
    throw ParseError(
        fmt::format("this position has {} seeds, but a game has {}", start.total_seeds(), wanted));
  }
  if (replay(start, line.steps).state.over()) {
    throw ParseError("the game is over after these steps; an opening must leave something to play");
  }
  std::erase_if(line.steps, [](Step step) { return step.is_pass(); });
  return line;
}

/// Throws ParseError if the file cannot be read, and InputError for what is in it.
OpeningSpec load_opening_file(const fs::path& path, const Rules& rules) {
  std::string bytes;
  try {
    bytes = read_file(path, kMostOpeningFileBytes);
  } catch (const InputError& error) {
    throw ParseError(error.what());
  }
  return read_opening_lines(Source(path.string(), bytes), rules);
}

std::string_view without_ends(std::string_view text, char open, char close) {
  const bool enclosed = text.size() >= 2 && text.front() == open && text.back() == close;
  return enclosed ? trim(text.substr(1, text.size() - 2)) : text;
}

/// The forms that fit in one word. Paths start from `folder`. Throws as load_opening_file does.
OpeningSpec parse_short_openings(std::string_view text, const fs::path& folder,
                                 const Rules& rules) {
  text = without_ends(trim(text), '{', '}');
  const auto cut = std::min(text.find_first_of(":= "), text.size());
  const std::string word = lowercase(text.substr(0, cut));
  std::string_view value = trim(text.substr(cut));
  if (value.starts_with(':') || value.starts_with('=')) value = trim(value.substr(1));
  value = without_ends(without_ends(value, '"', '"'), '\'', '\'');

  if (word == "start" && value.empty()) return {};
  if (word == "file" && !value.empty()) {
    return load_opening_file(folder / expand_home(std::string(value)), rules);
  }
  const fs::path path = folder / expand_home(std::string(text));
  const bool counts_steps = word == "random" || word == "balanced";
  const auto steps = parse_number(value);
  if (counts_steps && steps && *steps >= 1 && *steps <= kMostOpeningSteps) {
    return {word == "random" ? OpeningSpec::Kind::random : OpeningSpec::Kind::balanced, *steps};
  }
  if (!text.empty() && type_of_file(path) != fs::file_type::not_found) {
    return load_opening_file(path, rules);
  }
  if (counts_steps) {
    throw ParseError(fmt::format("{} needs a number of steps from 1 to {}, as in {}:4", word,
                                 kMostOpeningSteps, word));
  }
  throw ParseError(in_quotes(text) + " is not start, random:N, balanced:N or a file that exists");
}

/// A list has one opening in each item, as a file has on each line.
OpeningSpec read_opening_list(const Setting& list, const Rules& rules) {
  OpeningSpec openings{.kind = OpeningSpec::Kind::file};
  for (const Setting& item : list.items()) {
    openings.lines.push_back(item.parsed("steps such as 1+3 s3", [&](const std::string& text) {
      return parse_opening(text, rules);
    }));
  }
  if (openings.lines.empty()) list.reject("the list of openings is empty; write 'openings: start'");
  return openings;
}

}  // namespace

OpeningSpec read_opening_lines(const Source& source, const Rules& rules) {
  OpeningSpec openings{.kind = OpeningSpec::Kind::file};
  int number = 0;
  for (std::string_view line : split(source.text(), "\n")) {
    ++number;
    line = line.substr(0, line.find('#'));
    source.require_decoded(number, line);
    try {
      StepLine opening = parse_opening(std::string(line), rules);
      if (opening != StepLine()) openings.lines.push_back(std::move(opening));
    } catch (const ParseError& error) {
      source.reject(number, fmt::format("{} (rules: {})", error.what(), to_string(rules)));
    }
  }
  if (openings.lines.empty()) {
    source.reject(1, "there are no openings in this file; write one on each line, as in 1+3 s3 s7");
  }
  return openings;
}

OpeningSpec read_openings(const Setting& setting, const Rules& rules) {
  constexpr std::string_view kWanted = "start, {random: N}, {balanced: N} or {file: PATH}";
  if (setting.is_list()) return read_opening_list(setting, rules);
  try {
    if (!setting.is_map()) {
      return parse_short_openings(setting.text(kWanted), setting.source().folder(), rules);
    }
    const Section section(setting, {"random", "balanced", "file"});
    if (setting.entries(kWanted).size() != 1) {
      setting.reject(fmt::format("openings must be just one of {}", kWanted));
    }
    if (const auto* file = section.find("file")) return load_opening_file(file->path(), rules);
    const auto* random = section.find("random");
    const Setting& steps = random != nullptr ? *random : section.require("balanced");
    return {random != nullptr ? OpeningSpec::Kind::random : OpeningSpec::Kind::balanced,
            static_cast<int>(steps.whole(1, kMostOpeningSteps))};
  } catch (const ParseError& error) {
    setting.reject(setting.label() + ": " + error.what());
  }
}

}  // namespace congkak::arena
