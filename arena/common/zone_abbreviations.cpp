#include "arena/common/zone_abbreviations.hpp"

#include <memory>

#include <unicode/strenum.h>
#include <unicode/timezone.h>
#include <unicode/tznames.h>

namespace congkak::arena {

std::set<int> offsets_of_abbreviation(const std::string& abbreviation, std::int64_t unix_time) {
  if (abbreviation == "UTC") return {0};
  UErrorCode error = U_ZERO_ERROR;
  const std::unique_ptr<icu::TimeZoneNames> names(
      icu::TimeZoneNames::createTZDBInstance(icu::Locale::getRoot(), error));
  // ICU names groups of zones, such as all that keep Central European Time.
  const std::unique_ptr<icu::StringEnumeration> groups(names->getAvailableMetaZoneIDs(error));
  const auto wanted = icu::UnicodeString::fromUTF8(abbreviation);
  std::set<int> offsets;
  // The Philippines use this name too, which ICU does not list.
  if (abbreviation == "PST") offsets.insert(8 * 60);
  while (const icu::UnicodeString* group = groups->snext(error)) {
    for (const auto season : {UTZNM_SHORT_STANDARD, UTZNM_SHORT_DAYLIGHT}) {
      icu::UnicodeString name, id;
      if (names->getMetaZoneDisplayName(*group, season, name) != wanted) continue;
      const std::unique_ptr<icu::TimeZone> zone(
          icu::TimeZone::createTimeZone(names->getReferenceZoneID(*group, "001", id)));
      std::int32_t standard_ms = 0, summer_ms = 0;
      zone->getOffset(1000 * static_cast<UDate>(unix_time), 0, standard_ms, summer_ms, error);
      offsets.insert(standard_ms / 60'000 + (season == UTZNM_SHORT_DAYLIGHT ? 60 : 0));
    }
  }
  return offsets;
}

}  // namespace congkak::arena
