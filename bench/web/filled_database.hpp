#pragma once

#include <cstdint>
#include <string>

namespace congkak::arena {

/// Writes the round robin `big`, of ten bots `bot-0` to `bot-9`. Its logs are a thousand random
/// games over and over, and only its first game ends in a fault.
void fill_database(const std::string& path, std::int64_t games);

}  // namespace congkak::arena
