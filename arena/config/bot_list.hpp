#pragma once

#include <vector>

#include "arena/common/model/bot_spec.hpp"
#include "arena/config/yaml/setting.hpp"

namespace congkak::arena {

/// Applies `time`, `limits` and `read`, which a tournament and each of its bots may have.
void apply_bot_settings(const Section& section, BotSpec& bot);

/// A bot that is written like an item of `bots:`.
BotSpec read_lone_bot(const Setting& setting, const BotSpec& defaults);

/// The items of `bots:`, each starting from `defaults`, with unique names.
std::vector<BotSpec> read_bot_list(const Setting& bots, const BotSpec& defaults);

/// `submitted: all`
inline bool is_every_submission(const BotSpec& bot) {
  return bot.submitted && bot.submitted->name.empty();
}

}  // namespace congkak::arena
