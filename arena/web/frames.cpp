#include "arena/web/frames.hpp"

#include <array>

#include "engine/rules/trace.hpp"

namespace congkak::arena {
namespace {

constexpr std::array kMomentNames{"lifted", "dropped", "landed", "round_over", "settled"};
constexpr std::array kEventNames{"lift", "drop", "relay", "capture", "again", "stop", "pass"};

Value event_value(const State& board, const Event& event) {
  Value::List parts{kEventNames.at(static_cast<std::size_t>(event.kind)), to_string(event.seat),
                    event.cell, event.seeds};
  if (event.kind == Event::Kind::capture) parts.emplace_back(board.facing_cell(event.cell));
  return parts;
}

/// Lists instead of objects, and only the cells that change, keep a replay small.
Value frame_value(const State& before, const Frame& frame) {
  Value::List changes;
  for (std::size_t cell = 0; cell < before.cells.size(); ++cell) {
    if (frame.board.cells[cell] == before.cells[cell]) continue;
    changes.emplace_back(Value::List{cell, frame.board.cells[cell]});
  }
  Value::List events;
  for (const Event& event : frame.events) events.push_back(event_value(frame.board, event));
  return Value::List{kMomentNames.at(static_cast<std::size_t>(frame.moment)), std::move(changes),
                     Value::List{frame.hands.south.seeds, frame.hands.north.seeds},
                     std::move(events)};
}

}  // namespace

Value::List frames_of(State state, std::span<const Step> steps) {
  Value::List all;
  std::size_t count = 0;
  for (const Step step : steps) {
    Value::List frames;
    if (!step.is_pass() && count < kMostFrames) {
      for (const Frame& frame : trace_step(state, step)) {
        frames.push_back(frame_value(state, frame));
        state = frame.board;
      }
    }
    count += frames.size();
    all.emplace_back(std::move(frames));
  }
  return all;
}

}  // namespace congkak::arena
