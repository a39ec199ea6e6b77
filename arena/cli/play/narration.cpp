#include "arena/cli/play/narration.hpp"

#include <fmt/format.h>

#include "arena/common/words.hpp"
#include "engine/rules/notation.hpp"
#include "engine/rules/trace.hpp"

namespace congkak::arena {
namespace {

std::string describe_event(const Event& event, const State& state) {
  const std::string cell = cell_name(state, event.cell);
  switch (event.kind) {
    case Event::Kind::lift: return fmt::format("lifted {} from {}", event.seeds, cell);
    case Event::Kind::capture: return fmt::format("captured {} at {}", event.seeds, cell);
    case Event::Kind::again: return "landed at home";
    case Event::Kind::stop: return "stopped in " + cell;
    case Event::Kind::pass: return "passed for lack of seeds";
    default: return "";
  }
}

std::string describe_sowing(Seat seat, const std::vector<Frame>& frames, const State& before) {
  std::vector<std::string> phrases;
  std::vector<std::string> relays;
  const auto tell_relays = [&] {
    if (!relays.empty()) phrases.push_back("relayed from " + listed(relays, 6));
    relays.clear();
  };
  if (before.phase() == Phase::race && seat != before.chooser()) phrases.emplace_back("sowed on");
  for (const Frame& frame : frames) {
    for (const Event& event : frame.events) {
      if (event.seat != seat || event.kind == Event::Kind::drop) continue;
      if (event.kind == Event::Kind::relay) {
        relays.push_back(cell_name(before, event.cell));
        continue;
      }
      tell_relays();
      phrases.push_back(describe_event(event, before));
    }
  }
  tell_relays();
  std::string story;
  for (const auto& phrase : phrases) story += (story.empty() ? "" : "; ") + phrase;
  return story;
}

}  // namespace

std::string narrate(const State& before, Step step, const PerSeat<std::string>& names) {
  const auto frames = trace_step(before, step);
  const Seat first = step.is_blind() ? Seat::south : step.seat();
  std::string text;
  for (const Seat seat : {first, opponent(first)}) {
    const std::string story = describe_sowing(seat, frames, before);
    if (!story.empty()) text += fmt::format("{} {}.\n", names[seat], story);
  }
  if (frames.back().board.round > before.round) {
    text += fmt::format("Round {} is over, and the rows are filled again.\n", before.round);
  }
  return text;
}

}  // namespace congkak::arena
