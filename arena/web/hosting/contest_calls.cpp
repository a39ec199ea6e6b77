#include "arena/web/hosting/contest_calls.hpp"

#include "arena/common/errors.hpp"
#include "arena/store/actions.hpp"

namespace congkak::arena {
namespace {

/// These answers depend on who asks, so no browser or proxy may keep them.
HttpResponse never_cached(HttpResponse response) {
  response.headers.emplace_back("Cache-Control", "no-store");
  return response;
}

}  // namespace

Route::Answer ContestCalls::reading(Handler handler) {
  return [this, handler = std::move(handler)](const Call& call) {
    HttpResponse response;
    readers_.read({}, [&](const Database& database) {
      response = handler({call, hosted_, *hosted_.contest(), database});
    });
    return never_cached(std::move(response));
  };
}

Route::Answer ContestCalls::writing(Handler handler) {
  return [this, handler = std::move(handler)](const Call& call) {
    const std::lock_guard lock(write_mutex_);
    const ActingAs author(call.viewer.staff);
    while (true) {
      try {
        return never_cached(handler({call, hosted_, *hosted_.contest(), writer_}));
      } catch (const DatabaseLocked& error) {
        // An upload that was on time cannot be sent again later, so it waits as long as it takes.
        if (call.request.body_file.empty() || stop_.stop_requested()) throw;
        hosted_.log("an upload is waiting: " + std::string(error.what()));
      } catch (const Failure&) {
        if (!hosted_.is_short_of_disk()) throw;
        throw HttpError(507, "the site's disk is full, so this was not stored; try again later");
      }
    }
  };
}

HttpResponse json_response(const Value& value, int status) {
  return {.status = status, .body = to_json(value)};
}

}  // namespace congkak::arena
