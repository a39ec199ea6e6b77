#pragma once

#include <string>
#include <vector>

#include "arena/web/http.hpp"

namespace congkak::arena {

/// Throws HttpError for a request that some other site's page may have made: one for a host that
/// is not an IP address, `localhost` or among `names` (DNS rebinding), or from another origin.
void check_host(const HttpRequest& request, const std::vector<std::string>& names);

bool is_loopback(const std::string& address);

}  // namespace congkak::arena
