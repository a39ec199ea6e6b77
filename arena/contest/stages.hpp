#pragma once

#include <functional>
#include <set>
#include <stop_token>
#include <string>
#include <vector>

#include "arena/common/model/contest_spec.hpp"
#include "arena/store/tournaments.hpp"

namespace congkak::arena {

using Warn = std::function<void(const std::string&)>;

/// A team's version as one of the stage's bots.
BotSpec team_bot(const Stage& stage, const std::string& team, int version);

/// The bots that are disqualified on the ladder, or in one of the first `stages`.
std::set<std::string> disqualified_teams(const Database& database, const ContestSpec& contest,
                                         std::size_t stages);

/// Whether no entry can change any more: the last team's deadline has passed, or, in a contest
/// without a deadline, the last stage is published.
bool has_ended(const Database& database, const ContestSpec& contest);

/// Copies the references, then has `play` run each stage, with the bots that the teams and the
/// stages before give it. `play` returns whether the stage is finished, and this whether all are. A
/// stage without two bots is passed over.
bool play_stages(const Database& database, const ContestSpec& contest,
                 const std::function<bool(const TournamentSpec&)>& play, const Warn& warn,
                 const std::stop_token& stop);

}  // namespace congkak::arena
