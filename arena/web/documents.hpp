#pragma once

#include <memory>
#include <string>

#include "arena/reports/output/sheet.hpp"
#include "arena/store/lookups.hpp"
#include "arena/web/cache.hpp"
#include "arena/web/redaction.hpp"

namespace congkak::arena {

/// The JSON of the pages about tournaments and bots, for `serve` and `report` alike, made from the
/// sheets that the command line prints. What takes all bots to compute is kept from one call to
/// the next. Any thread may call, within a reading transaction of its own. Unknown names throw
/// HttpError.
class Documents {
 public:
  /// `is_snapshot` promises that all calls are within one transaction, so that nothing goes out of
  /// date.
  explicit Documents(bool is_snapshot = false) : is_snapshot_(is_snapshot) {}

  /// The slice is of the bots.
  static Value::Object names(const Database& database, const Slice& slice = {});
  static Value bots(const Database& database, const Slice& slice = {});
  static Value tunes(const Database& database);
  static Value tune(const Database& database, const std::string& name);

  Value tournaments(const Database& database);
  Value standings(const Database& database, const std::string& tournament, const Slice& slice = {});
  Value tournament(const Database& database, const std::string& name, const Slice& slice = {});
  Value bot(const Database& database, const std::string& name, const SeesOutput& sees = {});

 private:
  struct Rated;

  std::shared_ptr<const Rated> rated(const Database& database, const TournamentName& tournament);
  Stamp stamp_of(const Database& database, const TournamentName& tournament) const;
  /// The bot's rows of `congkak history`. `rated_in` are the tournaments that rate it.
  Sheet history(const Database& database, const std::string& bot,
                const std::vector<TournamentName>& rated_in);
  Sheet history_without_pools(const Database& database, const std::string& bot,
                              const std::vector<TournamentName>& rated_in);

  Cache<Rated> rated_;
  Cache<WrittenJson> ladder_pages_;  ///< The first page of each large ladder.
  Cache<Value> summaries_;           ///< Each tournament's line in their list.
  Cache<Sheet> history_;
  bool is_snapshot_;
};

/// Both throw HttpError (404) for an unknown name.
TournamentName known_tournament(const Database& database, const std::string& name);
void check_known_bot(const Database& database, const std::string& name);

}  // namespace congkak::arena
