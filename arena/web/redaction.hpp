#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "arena/store/games.hpp"
#include "arena/web/viewer.hpp"

/// What bots print goes on public pages, and a traceback names the organiser's folders.
namespace congkak::arena {

/// Cuts each absolute path to its last part: `/home/ann/bot.py` becomes `…/bot.py`.
std::string without_paths(std::string_view text);

/// Whether the reader may see what this bot printed. If empty, all may be seen.
using SeesOutput = std::function<bool(const std::string& bot)>;

/// What the bots of a hosted contest print is for their own team and the organiser alone.
SeesOutput output_seen_by(const Database& database, const Viewer& viewer);

/// The game without paths, or the values of its bots' `env`, in faults and infos. Throws ParseError
/// if it is damaged.
StoredGame load_public_game(const Database& database, std::int64_t id, const SeesOutput& sees = {});

}  // namespace congkak::arena
