#pragma once

#include "arena/games/referee/referee.hpp"
#include "arena/machines/messages.hpp"

namespace congkak::arena {

/// What a worker sends of a game, without its transcripts.
message::GameReport report_of(GameRecord game);

/// Referees the game again, with the reported answers and faults. So a record from a worker is as
/// sound as one from here. Throws Failure if they do not make the game that was reported.
GameRecord replay_report(GameSetup setup, message::GameReport report);

}  // namespace congkak::arena
