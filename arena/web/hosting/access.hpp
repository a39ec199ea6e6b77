#pragma once

#include <mutex>

#include "arena/contest/hosting/hosted.hpp"
#include "arena/web/hosting/throttle.hpp"
#include "arena/web/site.hpp"

namespace congkak::arena {

struct Viewer {
  enum class Role : std::uint8_t { visitor, team, organiser };

  Role role = Role::visitor;
  std::string team;

  /// Whether it may see a team's uploads, logs, transcripts and output.
  bool may_see(const std::string& owner) const {
    return role == Role::organiser || (role == Role::team && team == owner);
  }
};

/// Who may use a route. `insiders` are the teams and the organiser.
enum class Open : std::uint8_t { to_all, to_insiders, to_teams, to_organiser };

/// The one place that says who is asking, and what they may see and do. Refusals are HttpErrors.
class Access {
 public:
  explicit Access(const Hosted& hosted);

  /// By the token in `Authorization`, or else in the cookie.
  Viewer admit(const HttpRequest& request, Open open);
  Sight sight_of(const HttpRequest& request);

  /// Throws 404 unless the viewer may see what is the owner's, so that it is not even known to
  /// exist.
  static void require_own(const Viewer& viewer, const std::optional<std::string>& owner,
                          const std::string& what);

  void require_join_code(const HttpRequest& request, const std::string& code);

  /// With an empty token, signs out. The cookie is kept to the folder of the route that sets it, so
  /// that route must lie directly in `/api/`.
  void sign_in(const HttpRequest& request, const std::string& token, HttpResponse& response) const;
  static std::optional<std::string> bearer_token(const HttpRequest& request);

 private:
  Viewer identify(const HttpRequest& request);

  const Hosted& hosted_;
  std::string cookie_;  ///< Its name.
  std::mutex mutex_;
  std::unique_ptr<Database> database_;
  Throttle wrong_codes_{10, 60, "wrong join codes"};
  Throttle all_wrong_codes_{100, 60, "wrong join codes"};
};

}  // namespace congkak::arena
