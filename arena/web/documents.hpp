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

  static Value::Object names(const Database& database);
  static Value tournaments(const Database& database);
  static Value bots(const Database& database);
  static Value tunes(const Database& database);
  static Value tune(const Database& database, const std::string& name);

  Value standings(const Database& database, const std::string& tournament);
  Value tournament(const Database& database, const std::string& name);
  Value bot(const Database& database, const std::string& name, const SeesOutput& sees = {});

 private:
  struct Rated;

  std::shared_ptr<const Rated> rated(const Database& database, const TournamentName& tournament);
  Stamp stamp_of(const Database& database, const TournamentName& tournament) const;
  Stamp stamp_of_all(const Database& database) const;

  Cache<Rated> rated_;
  Cache<Sheet> history_;
  Cache<Sheet> bots_;
  bool is_snapshot_;
};

/// Both throw HttpError (404) for an unknown name.
TournamentName known_tournament(const Database& database, const std::string& name);
void check_known_bot(const Database& database, const std::string& name);

}  // namespace congkak::arena
