#pragma once

#include <string>
#include <vector>

#include "arena/web/http/messages.hpp"

namespace congkak::arena {

struct AllowedHosts {
  std::vector<std::string> names;  ///< Besides `localhost` and IP addresses.
  /// Appended to a refusal: how whoever runs the server can allow a name.
  std::string how_to_allow = "have the name allowed";
};

/// Throws HttpError for a request that some other site's page may have made: one for a host that
/// is not allowed (DNS rebinding), or from another origin. An origin includes its port.
void check_host(const HttpRequest& request, const AllowedHosts& allowed);

bool is_loopback(const std::string& address);

/// The IP address of whoever asks. Only a proxy on this machine may speak for another, with
/// `X-Forwarded-For`.
std::string client_address(const HttpRequest& request);

}  // namespace congkak::arena
