#include "engine/rules/trace.hpp"

#include <utility>

namespace congkak {
namespace {

struct Camera {
  std::vector<Frame> frames;
  std::vector<Event> events;

  void event(const Event& event) { events.push_back(event); }
  void moment(Moment moment, const State& state, const PerSeat<Hand>& hands) {
    frames.push_back({moment, state, hands, std::exchange(events, {})});
  }
};

}  // namespace

std::vector<Frame> trace_step(State state, Step step) {
  Camera camera;
  Sowing(state, camera).play(step);
  return std::move(camera.frames);
}

}  // namespace congkak
