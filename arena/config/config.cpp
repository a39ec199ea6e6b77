#include "arena/config/config.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "arena/common/words.hpp"
#include "arena/config/bot_list.hpp"
#include "arena/config/settings.hpp"
#include "arena/config/top_section.hpp"
#include "arena/formats/format.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

void read_bots(const Section& top, TournamentSpec& spec) {
  BotSpec defaults;
  apply_bot_settings(top, defaults);

  const Setting& bots = top.require("bots");
  spec.bots = read_bot_list(bots, defaults);
  if (spec.bots.size() < 2 && std::ranges::none_of(spec.bots, is_every_submission)) {
    bots.reject(fmt::format("a tournament needs at least two bots, not {}; start each with '- '",
                            spec.bots.size()));
  }
  if (format_of(spec.format).plays_references && is_every_submission(spec.bots.front())) {
    bots.items().front().reject(
        "in a gauntlet the first bot plays the rest; put one bot before "
        "'submitted: all'");
  }
  if (spec.format.sprt &&
      (spec.bots.size() != 2 || std::ranges::any_of(spec.bots, is_every_submission))) {
    top.require("sprt").reject(
        "sprt tests one bot against another; list exactly two, the new one first");
  }
  if (const auto* anchor = top.find("anchor")) spec.anchor = read_anchor(*anchor, spec.bots);
}

}  // namespace

TournamentSpec load_config(const std::string& path) {
  return parse_config(read_file(path, kMostYamlBytes), path);
}

TournamentSpec parse_config(std::string_view bytes, const std::string& path) {
  const Source source(path, bytes);
  const auto tree = parse_yaml(source);
  const Section top = top_section(source, *tree);
  refuse_tune(top);
  for (const std::string& key : kContestKeys) {
    if (const auto* setting = top.find(key))
      setting->reject("'" + key + "' is for a contest, and a tournament's file is needed here");
  }
  TournamentSpec spec{read_identity(top, source)};
  read_settings(top, spec);
  read_bots(top, spec);
  return spec;
}

std::string name_of_config(const std::string& path) {
  const Source source(path, read_file(path, kMostYamlBytes));
  const auto tree = parse_yaml(source);
  return read_tournament_name(top_section(source, *tree), source);
}

std::string database_of_config(const std::string& path) {
  const Source source(path, read_file(path, kMostYamlBytes));
  const auto tree = parse_yaml(source);
  return read_database(top_section(source, *tree));
}

}  // namespace congkak::arena
