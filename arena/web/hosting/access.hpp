#pragma once

#include <mutex>

#include "arena/contest/hosting/hosted.hpp"
#include "arena/web/hosting/throttle.hpp"
#include "arena/web/http/messages.hpp"
#include "arena/web/viewer.hpp"

namespace congkak::arena {

/// Signing in to a hosted contest: by a token, or by the join code. Refusals are HttpErrors.
class Access {
 public:
  /// `contest` is the hosted contest's id.
  Access(const Hosted& hosted, std::int64_t contest);

  /// By the token in `Authorization`, or else in the cookie. A page names its team in `X-Team-Id`,
  /// and is refused if the cookie belongs to anyone else.
  Viewer identify(const HttpRequest& request);

  void require_join_code(const HttpRequest& request, const std::string& code);

  /// With an empty token, signs out. The cookie is kept to the folder of the route that sets it, so
  /// that route must lie directly in `/api/`.
  void sign_in(const HttpRequest& request, const std::string& token, HttpResponse& response) const;
  static std::optional<std::string> bearer_token(const HttpRequest& request);

 private:
  const Hosted& hosted_;
  std::int64_t contest_;
  std::string cookie_;  ///< Its name.
  std::mutex mutex_;
  std::unique_ptr<Database> database_;
  Throttle wrong_codes_{10, 60, "wrong join codes"};
  Throttle all_wrong_codes_{100, 60, "wrong join codes"};
};

}  // namespace congkak::arena
