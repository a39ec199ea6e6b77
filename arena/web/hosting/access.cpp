#include "arena/web/hosting/access.hpp"

#include "arena/common/unicode.hpp"
#include "arena/contest/teams.hpp"
#include "arena/store/hosting/tokens.hpp"
#include "arena/web/http/hosts.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {

namespace {

/// A browser sends a machine's cookies to all of its ports, so each site needs a name of its own.
/// Two sites may well have contests of the same name, but not in the same place.
std::string cookie_name(const Hosted& hosted) {
  return "congkak-" + token_hash(hosted.work_folder + "/" + hosted.contest()->name).substr(0, 12);
}

}  // namespace

Access::Access(const Hosted& hosted, std::int64_t contest)
    : hosted_(hosted),
      contest_(contest),
      cookie_(cookie_name(hosted)),
      database_(Database::open_to_read(hosted.database_path)) {}

std::optional<std::string> Access::bearer_token(const HttpRequest& request) {
  const auto header = request.header("authorization");
  if (!header || !lowercase(*header).starts_with("bearer ")) return std::nullopt;
  return std::string(trim(header->substr(7)));
}

Viewer Access::identify(const HttpRequest& request) {
  const auto bearer = bearer_token(request);
  const auto token = bearer ? bearer : request.cookie(cookie_);
  if (!token) return {.contest = contest_};
  // A token has 128 random bits, so wrong ones need no limit, which could lock honest people out.
  const std::lock_guard lock(mutex_);
  const auto holder = find_token_holder(*database_, contest_, *token);
  if (!holder && bearer) throw HttpError(401, "this token is wrong, or has been replaced");
  if (!holder) return {.contest = contest_};
  // All tabs of a browser share the cookie, so a sign-in in one changes who the others are.
  if (const auto meant = request.header("x-team-id");
      !bearer && meant && (!holder->team || *meant != std::to_string(*holder->team))) {
    throw HttpError(
        409,
        "this browser has signed in as someone else since this page was opened; sign in "
        "again as your team, or reload the page");
  }
  // check_host() has refused any other origin. Browsers always send theirs with a change.
  if (!bearer && request.method != "GET" && !request.header("origin"))
    throw HttpError(403, "a change needs this site's own page, or a token in Authorization");
  if (!holder->team) return {Viewer::Role::organiser, contest_, {}, holder->staff.value()};
  StoredTeam team = load_stored_team(*database_, *holder->team);
  if (takes_part(*database_, *hosted_.contest(), team))
    return {Viewer::Role::team, contest_, std::move(team)};
  if (bearer) throw HttpError(403, "your team is no longer on the roster; ask the organiser");
  return {.contest = contest_};
}

void Access::require_join_code(const HttpRequest& request, const std::string& code) {
  const std::string wanted = hosted_.contest()->hosting.join_code;
  if (wanted.empty())
    throw HttpError(403, "teams cannot be made here; ask the organiser for a token");
  const std::lock_guard lock(mutex_);
  wrong_codes_.require_room(client_address(request));
  all_wrong_codes_.require_room("");
  // Comparing hashes keeps the time taken from telling how much of the code is right.
  if (token_hash(composed(trim(code))) == token_hash(composed(wanted))) return;
  wrong_codes_.count(client_address(request));
  all_wrong_codes_.count("");
  throw HttpError(401, "that is not the join code");
}

void Access::sign_in(const HttpRequest& request, const std::string& token,
                     HttpResponse& response) const {
  constexpr std::int64_t kNinetyDays = 90 * 86'400;
  const bool is_https = request.header("x-forwarded-proto") == "https" ||
                        request.header("origin").value_or("").starts_with("https:");
  response.set_cookie(cookie_, token, token.empty() ? 0 : kNinetyDays, is_https);
}

}  // namespace congkak::arena
