#include "arena/web/hosting/upload_documents.hpp"

#include <algorithm>

#include "arena/common/unicode.hpp"
#include "arena/contest/actions/quotas.hpp"
#include "arena/contest/intake/error_places.hpp"
#include "arena/web/redaction.hpp"

namespace congkak::arena {
namespace {

/// Null until the check has ended.
const SubmissionAttempt* verdict_on(const StoredUpload& upload, const Team& team) {
  const auto found =
      std::ranges::find(team.attempts, upload.attempt(),
                        [](const SubmissionAttempt& one) { return one.arrival.attempt; });
  return upload.state != "done" || found == team.attempts.end() ? nullptr : &*found;
}

Value::Object upload_fields(const ContestSpec& contest, const StoredUpload& upload,
                            const SubmissionAttempt* verdict,
                            const std::vector<StoredUpload>& queue) {
  const auto place = std::ranges::find(queue, upload.id, &StoredUpload::id);
  const bool is_refused = verdict != nullptr && !verdict->version;
  const std::string verdict_word = is_refused ? "refused" : "accepted";
  return {{"id", upload.id},
          {"file", upload.file},
          {"sent", to_string(contest.zone.at(upload.sent))},
          {"state", verdict == nullptr ? upload.state : verdict_word},
          {"place", upload.state == "queued" ? Value(place - queue.begin() + 1) : Value()},
          {"version", verdict != nullptr ? verdict->version : std::nullopt},
          {"unchanged", upload.outcome == "unchanged"},
          {"kept", upload.has_content || (verdict != nullptr && !is_refused)},
          {"reason", is_refused ? Value(without_paths(verdict->refusal)) : Value()}};
}

Value quota_object(const Quota& quota) {
  return Value::Object{{"limit", quota.limit},
                       {"hours", quota.hours},
                       {"left", quota.left},
                       {"more_at", quota.more_at}};
}

}  // namespace

Value upload_document(const Database& database, const ContestSpec& contest,
                      const StoredUpload& upload) {
  const Team team = load_team(database, contest, upload.team);
  const SubmissionAttempt* verdict = verdict_on(upload, team);
  Value::Object fields = upload_fields(
      contest, upload, verdict,
      upload.state == "queued" ? check_queue(database, contest.name) : std::vector<StoredUpload>());
  const std::string log = verdict != nullptr ? submission_log(database, verdict->id) : "";
  const bool is_refused = verdict != nullptr && !verdict->version;
  fields.push_back({"log", verdict != nullptr ? Value(without_paths(log)) : Value()});
  fields.push_back({"errors", error_objects(is_refused ? log + "\n" + verdict->refusal : "")});
  return fields;
}

Value::List latest_uploads(const Database& database, const ContestSpec& contest, const Team& team,
                           std::size_t most) {
  const std::vector<StoredUpload> all = uploads_of(database, team.id);
  const auto queue = std::ranges::count(all, "queued", &StoredUpload::state) > 0
                         ? check_queue(database, contest.name)
                         : std::vector<StoredUpload>();
  Value::List uploads;
  for (auto upload = all.rbegin(); upload != all.rend() && uploads.size() < most; ++upload)
    uploads.emplace_back(upload_fields(contest, *upload, verdict_on(*upload, team), queue));
  return uploads;
}

Value::List error_objects(std::string_view output) {
  Value::List errors;
  for (const ErrorPlace& place : error_places(output)) {
    errors.emplace_back(Value::Object{
        {"file", place.file}, {"line", place.line}, {"message", without_paths(place.message)}});
  }
  return errors;
}

Value sources_document(const Bundle& sources) {
  constexpr std::size_t kLargestText = 256 << 10;
  std::size_t room = 16 * kLargestText;
  Value::List files;
  for (const auto& [path, file] : sources.files()) {
    const std::string& content = file.content;
    const bool is_text = !file.is_link && content.size() <= std::min(kLargestText, room) &&
                         is_utf8(content) && content.find('\0') == std::string::npos;
    if (is_text) room -= content.size();
    files.emplace_back(Value::Object{
        {"path", path}, {"bytes", content.size()}, {"text", is_text ? Value(content) : Value()}});
  }
  return Value::Object{{"files", std::move(files)}};
}

Value quotas_document(const Database& database, const ContestSpec& contest, std::int64_t team) {
  const TeamQuotas quotas = quotas_of(database, contest, team, unix_now());
  return Value::Object{{"uploads", quota_object(quotas.uploads)},
                       {"refusals", quota_object(quotas.refusals)},
                       {"trials", quota_object(quotas.trials)},
                       {"challenges", quota_object(quotas.challenges)}};
}

}  // namespace congkak::arena
