#include "arena/web/http/hosts.hpp"

#include <algorithm>

#include <boost/url/authority_view.hpp>

#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

/// The parts of `name`, `name:80` or `[::1]:80`.
struct Authority {
  std::string host;  ///< In lower case. Empty if the text is malformed.
  std::string port;  ///< Empty if it is left out.
  bool is_ip_address = false;

  explicit Authority(const std::string& text) {
    // Boost 1.81 cannot parse a name that begins like an address, such as 10.0.0.5.example.org.
    const std::string prefix = boost::urls::parse_authority(text) ? "" : "x";
    const std::string prefixed = prefix + text;
    const auto parsed = boost::urls::parse_authority(prefixed);
    if (!parsed || parsed->has_userinfo()) return;
    host = lowercase(parsed->encoded_host()).substr(prefix.size());
    port = parsed->port();
    is_ip_address = parsed->host_type() != boost::urls::host_type::name;
  }

  bool needs_no_dns() const { return is_ip_address || host == "localhost"; }
};

bool is_own_origin(const std::string& origin, const HttpRequest& request, const Authority& asked,
                   const AllowedHosts& allowed) {
  const bool is_https = origin.starts_with("https://");
  if (!is_https && !origin.starts_with("http://")) return false;
  if (request.header("x-forwarded-proto") == "https" && !is_https) return false;
  const auto port_of = [&](const Authority& one) -> std::string {
    if (!one.port.empty()) return one.port;
    return is_https ? "443" : "80";
  };
  const Authority page(origin.substr(origin.find("//") + 2));
  if (page.host.empty()) return false;
  const auto is_page = [&](const Authority& one) {
    return one.host == page.host && port_of(one) == port_of(page);
  };
  if (asked.host == page.host || !asked.needs_no_dns()) return is_page(asked);
  // A proxy may have put this server's address in `Host`, as nginx does by default.
  return std::ranges::any_of(allowed.names,
                             [&](const std::string& name) { return is_page(Authority(name)); });
}

}  // namespace

void check_host(const HttpRequest& request, const AllowedHosts& allowed) {
  const Authority asked(request.header("host").value_or(""));
  if (asked.host.empty()) throw HttpError(400, "a request needs one valid Host header");
  if (!asked.needs_no_dns() && std::ranges::none_of(allowed.names, [&](const std::string& name) {
        return Authority(name).host == asked.host;
      })) {
    throw HttpError(403, "this server does not answer to the name " + in_quotes(asked.host) +
                             "; use its IP address, or " + allowed.how_to_allow);
  }
  const auto origin = request.header("origin");
  if (origin && !is_own_origin(*origin, request, asked, allowed)) {
    throw HttpError(403, "this server answers only its own pages, not those of " +
                             in_quotes(*origin) +
                             "; a proxy must pass the Host header unchanged, with its port");
  }
}

bool is_loopback(const std::string& address) {
  const std::string ipv4 = address.starts_with("::ffff:") ? address.substr(7) : address;
  return lowercase(address) == "localhost" || address == "::1" ||
         (Authority(ipv4).is_ip_address && ipv4.starts_with("127."));
}

std::string client_address(const HttpRequest& request) {
  constexpr std::size_t kLongestAddress = 64;
  const auto forwarded = request.header("x-forwarded-for");
  if (!forwarded || !is_loopback(request.peer)) return request.peer;
  // The proxy wrote the last address. The client may have made up any before it.
  return std::string(trim(forwarded->substr(forwarded->rfind(',') + 1, kLongestAddress)));
}

}  // namespace congkak::arena
