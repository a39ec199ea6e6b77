#pragma once

#include "arena/store/database.hpp"

namespace congkak::arena {

/// "CGKK", in the header of every database of ours.
inline constexpr int kApplicationId = 0x43474B4B;

/// 0 for an empty file. Throws InputError for a version newer than this build knows.
int schema_version(const Database& database);
int newest_schema_version();

/// Takes the database to the newest version, within the caller's transaction.
void upgrade_schema(const Database& database);

}  // namespace congkak::arena
