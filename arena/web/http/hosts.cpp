#include "arena/web/http/hosts.hpp"

#include <arpa/inet.h>

#include <algorithm>

#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

/// The lower-case host of `name`, `name:80` or `[::1]:80`.
std::string without_port(const std::string& host) {
  const auto colon = host.rfind(':');
  const bool has_port = colon != std::string::npos && parse_number(host.substr(colon + 1));
  return lowercase(has_port ? host.substr(0, colon) : host);
}

bool is_ip_address(const std::string& host) {
  in6_addr parsed{};
  if (host.starts_with('[') && host.ends_with(']')) {
    return ::inet_pton(AF_INET6, host.substr(1, host.size() - 2).c_str(), &parsed) == 1;
  }
  return ::inet_pton(AF_INET, host.c_str(), &parsed) == 1;
}

}  // namespace

void check_host(const HttpRequest& request, const AllowedHosts& allowed) {
  const auto is_named = [&](const std::string& host) {
    return std::ranges::any_of(allowed.names, [&](const std::string& name) {
      return without_port(name) == without_port(host);
    });
  };
  const std::string host_and_port = request.header("host").value_or("");
  const std::string host = without_port(host_and_port);
  if (host != "localhost" && !is_ip_address(host) && !is_named(host)) {
    throw HttpError(403, "this server does not answer to the name " + in_quotes(host) +
                             "; use its IP address, or " + allowed.how_to_allow);
  }
  const auto url = request.header("origin");
  if (!url) return;
  const auto scheme_end = url->find("://");
  const std::string origin = scheme_end == std::string::npos ? "" : url->substr(scheme_end + 3);
  if (lowercase(origin) != lowercase(host_and_port) && !is_named(origin)) {
    throw HttpError(403, "this server answers only its own pages, not those of " + in_quotes(*url) +
                             "; behind a proxy, " + allowed.how_to_allow);
  }
}

bool is_loopback(const std::string& address) {
  return lowercase(address) == "localhost" || address == "::1" ||
         (is_ip_address(address) && address.starts_with("127."));
}

}  // namespace congkak::arena
