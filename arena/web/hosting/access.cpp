#include "arena/web/hosting/access.hpp"

#include "arena/common/unicode.hpp"
#include "arena/store/hosting/ladder.hpp"
#include "arena/store/hosting/tokens.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {

namespace {

constexpr const char* kCookie = "congkak";

/// A proxy on this machine says whom it speaks for. Nobody else is believed.
std::string client_of(const HttpRequest& request) {
  return is_loopback(request.peer)
             ? request.header("x-real-ip").value_or(request.peer).substr(0, 64)
             : request.peer;
}

}  // namespace

Access::Access(const Hosted& hosted)
    : hosted_(hosted), database_(Database::open_to_read(hosted.database_path)) {}

std::optional<std::string> Access::bearer_token(const HttpRequest& request) {
  const auto header = request.header("authorization");
  if (!header || !lowercase(*header).starts_with("bearer ")) return std::nullopt;
  return std::string(trim(header->substr(7)));
}

Viewer Access::identify(const HttpRequest& request) {
  const auto bearer = bearer_token(request);
  const auto token = bearer ? bearer : request.cookie(kCookie);
  if (!token) return {};
  // check_host() has refused any other origin. Browsers always send theirs with a change.
  if (!bearer && request.method != "GET" && !request.header("origin"))
    throw HttpError(403, "a change needs this site's own page, or a token in Authorization");
  const std::string hash = token_hash(*token);
  const std::lock_guard lock(mutex_);
  if (!seen_tokens_.contains(hash)) wrong_tokens_.require_room(client_of(request));
  if (const auto holder = token_holder(*database_, hosted_.contest.name, hash)) {
    seen_tokens_.insert(hash);
    return {holder->empty() ? Viewer::Role::organiser : Viewer::Role::team, *holder};
  }
  wrong_tokens_.count(client_of(request), hash);
  if (bearer)
    throw HttpError(401, "this token is wrong, or has been replaced",
                    {{"WWW-Authenticate", "Bearer"}});
  return {};
}

Viewer Access::admit(const HttpRequest& request, Open open) {
  using Role = Viewer::Role;
  Viewer viewer = identify(request);
  if (open == Open::to_all) return viewer;
  if (viewer.role == Role::visitor)
    throw HttpError(401, "sign in first, or send Authorization: Bearer TOKEN",
                    {{"WWW-Authenticate", "Bearer"}});
  if (open == Open::to_teams && viewer.role != Role::team)
    throw HttpError(403, "this is for a team's token, not the organiser's");
  if (open == Open::to_organiser && viewer.role != Role::organiser)
    throw HttpError(403, "this is for the organiser");
  return viewer;
}

Sight Access::sight_of(const HttpRequest& request) {
  const Viewer viewer = identify(request);
  if (viewer.role == Viewer::Role::organiser) return {};
  const std::string& contest = hosted_.contest.name;
  return {public_tournaments(contest), public_tournaments(contest, viewer.team),
          [viewer](const std::string& bot) { return viewer.may_see(bot); }};
}

void Access::require_own(const Viewer& viewer, const std::optional<std::string>& owner,
                         const std::string& what) {
  if (!owner || !viewer.may_see(*owner)) throw HttpError(404, "you have no such " + what);
}

void Access::require_join_code(const HttpRequest& request, const std::string& code) {
  const std::string& wanted = hosted_.contest.hosting.join_code;
  if (wanted.empty())
    throw HttpError(403, "teams cannot be made here; ask the organiser for a token");
  const std::lock_guard lock(mutex_);
  wrong_codes_.require_room(client_of(request));
  all_wrong_codes_.require_room("");
  // By their hashes, so that the time taken tells nothing.
  if (token_hash(composed(trim(code))) == token_hash(composed(wanted))) return;
  wrong_codes_.count(client_of(request));
  all_wrong_codes_.count("");
  throw HttpError(401, "that is not the join code");
}

void Access::sign_in(const HttpRequest& request, const std::string& token, HttpResponse& response) {
  constexpr std::int64_t kNinetyDays = 90 * 86'400;
  const bool is_https = request.header("x-forwarded-proto") == "https" ||
                        request.header("origin").value_or("").starts_with("https:");
  response.set_cookie(kCookie, token, token.empty() ? 0 : kNinetyDays, is_https);
}

}  // namespace congkak::arena
