#pragma once

#include "bots/kit/bot.hpp"
#include "engine/search/alphabeta.hpp"
#include "engine/search/budget.hpp"

namespace congkak::bots {

/// The nodes and the time, from now, that a request allows.
search::Limits limits_of(const protocol::Request& request);

/// The advised hole, with `depth`, `score` and `nodes` as its info fields.
kit::Choice to_choice(const search::Advice& advice, const search::Budget& budget);

}  // namespace congkak::bots
