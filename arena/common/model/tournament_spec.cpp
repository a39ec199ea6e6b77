#include "arena/common/model/tournament_spec.hpp"

#include <array>

#include "arena/common/hash.hpp"
#include "engine/rules/notation.hpp"

namespace congkak::arena {

std::string_view to_string(Role role) {
  constexpr std::array<std::string_view, 6> kNames{"own",       "stage",     "ladder",
                                                   "challenge", "set aside", "test"};
  return kNames[static_cast<std::size_t>(role)];
}

std::string_view to_string(Scoring scoring) {
  return scoring == Scoring::games ? "games" : "seeds";
}

std::string_view to_string(Adjudication adjudication) {
  return adjudication == Adjudication::none ? "none" : "majority";
}

std::string_view to_string(SandboxMode mode) {
  constexpr std::array<std::string_view, 3> kNames{"auto", "off", "strict"};
  return kNames[static_cast<std::size_t>(mode)];
}

std::string to_string(const OpeningSpec& openings) {
  switch (openings.kind) {
    case OpeningSpec::Kind::start: return "start";
    case OpeningSpec::Kind::random: return "random=" + std::to_string(openings.steps);
    case OpeningSpec::Kind::balanced: return "balanced=" + std::to_string(openings.steps);
    case OpeningSpec::Kind::file: break;
  }
  Sha256 hash;
  for (const auto& line : openings.lines) hash.add_field(congkak::to_string(line));
  return "file=" + to_hex(hash.finish()).substr(0, 12);
}

}  // namespace congkak::arena
