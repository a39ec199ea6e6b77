#pragma once

#include <string>

#include "arena/common/model/stored_copy.hpp"
#include "arena/store/database.hpp"

namespace congkak::arena {

/// `folder` is a BotVersion's.
StoredCopy load_copy(const Database& database, const std::string& folder);

/// Within the caller's transaction.
void store_copy(const Database& database, const std::string& folder, const StoredCopy& copy);

}  // namespace congkak::arena
