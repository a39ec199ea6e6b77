#include "arena/web/static_report.hpp"

#include <set>

#include <fmt/format.h>

#include "arena/common/errors.hpp"
#include "arena/common/moment.hpp"
#include "arena/store/overviews.hpp"
#include "arena/store/tunes.hpp"
#include "arena/web/documents.hpp"
#include "arena/web/game_documents.hpp"
#include "arena/web/http/messages.hpp"
#include "arena/web/page_files.hpp"
#include "arena/web/replay_choice.hpp"

namespace congkak::arena {
namespace {

/// The mark of a folder that may be written again.
constexpr const char* kReportMark = ".congkak-report";

void refuse_other_files(const fs::path& folder, const std::map<std::string, std::string>& pages) {
  if (fs::exists(folder) && !fs::is_directory(folder)) {
    throw InputError(folder.string() + " is a file; a report needs a folder");
  }
  if (fs::exists(folder / kReportMark)) return;
  std::set<fs::path> ours{"data"};
  for (const auto& [path, content] : pages) ours.insert(*fs::path(path).begin());
  for (const auto& name : ours) {
    if (!fs::exists(fs::symlink_status(folder / name))) continue;
    throw InputError(
        fmt::format("{} is in the way, and is not from an earlier report; nothing was written. "
                    "Name a new folder",
                    (folder / name).string()));
  }
}

class ReportWriter {
 public:
  ReportWriter(fs::path folder, ReportSummary& summary)
      : folder_(std::move(folder)), summary_(summary) {}

  void file(const std::string& path, std::string_view content) {
    write_file(folder_ / path, content);
    summary_.bytes += std::ssize(content);
  }

  /// As a script, since a page that is opened from disk may fetch nothing.
  void data(const std::string& key, const Value& value) {
    file("data/" + key + ".js", fmt::format("receiveData(\"{}\", {});\n", key, to_json(value)));
    written_.insert(key + ".js");
  }

  /// What an earlier report published, and this one does not, must not stay online.
  void remove_stale_data() const {
    for (const auto& entry : fs::directory_iterator(folder_ / "data")) {
      if (written_.contains(entry.path().filename()) || entry.path().extension() != ".js") continue;
      fs::remove(entry.path());
    }
  }

 private:
  fs::path folder_;
  ReportSummary& summary_;
  std::set<std::string> written_;
};

}  // namespace

ReportSummary write_report(const Database& database, const fs::path& folder,
                           std::int64_t most_replays, const SeesOutput& sees) {
  const auto pages = page_files(DataSource::files);
  refuse_other_files(folder, pages);
  ReportSummary summary;
  ReportWriter writer(folder, summary);
  writer.file(kReportMark, "`congkak report` wrote this folder, and may write it again.\n");

  const Transaction snapshot(database, Transaction::Kind::reading);
  // Files are numbered by a name's place in the site's lists, since a name can be any text.
  Documents documents(/*is_snapshot=*/true);
  int place = 0;
  for (const auto& [id, name] : tournament_names(database)) {
    writer.data(fmt::format("tournament-{}", place++), documents.tournament(database, name));
    summary.games += count_games(database, id);
  }
  place = 0;
  for (const auto& names : {bot_names(database), refused_names(database)}) {
    for (const auto& name : names)
      writer.data(fmt::format("bot-{}", place++), documents.bot(database, name, sees));
  }
  place = 0;
  for (const auto& name : tune_names(database))
    writer.data(fmt::format("tune-{}", place++), Documents::tune(database, name));
  writer.data("tunes", Documents::tunes(database));
  std::vector<std::int64_t> replays;
  for (const auto id : choose_replays(database, most_replays)) {
    try {
      writer.data(fmt::format("game-{}", id), replay_document(database, id, sees));
      replays.push_back(id);
    } catch (const HttpError&) {
      ++summary.damaged;
    }
  }
  summary.replays = std::ssize(replays);
  writer.data("games", game_summaries(database, replays));
  writer.data("tournaments", documents.tournaments(database));
  writer.data("bots", Documents::bots(database));

  Value::Object site = Documents::names(database);
  site.push_back({"opponents", Value::List()});
  site.push_back({"report", Value::Object{{"written", utc_text(unix_now())},
                                          {"games", summary.games},
                                          {"replays", summary.replays}}});
  writer.data("site", site);
  for (const auto& [path, content] : pages) writer.file(path, content);
  writer.remove_stale_data();
  return summary;
}

}  // namespace congkak::arena
