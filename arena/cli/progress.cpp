#include "arena/cli/progress.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include <fmt/format.h>

#include "arena/cli/console.hpp"
#include "arena/common/words.hpp"

namespace congkak::arena {

namespace {

/// "45s", "3m 20s" or "2h 05m".
std::string duration_text(std::chrono::seconds duration) {
  const auto seconds = duration.count();
  if (seconds < 60) return fmt::format("{}s", seconds);
  if (seconds < 3600) return fmt::format("{}m {:02}s", seconds / 60, seconds % 60);
  return fmt::format("{}h {:02}m", seconds / 3600, seconds / 60 % 60);
}

/// Those with trouble come first, since the line may be cut. Old trouble is left out, or a long
/// run's line would show nothing else.
std::string machines_in_brief(std::vector<MachineStatus> machines) {
  constexpr std::size_t kMostShown = 8;
  constexpr std::size_t kMostOfTrouble = 40;
  const auto has_trouble = [](const MachineStatus& one) {
    return !one.trouble.empty() && !one.is_past_trouble;
  };
  std::ranges::stable_partition(machines, has_trouble);
  std::string text;
  for (const MachineStatus& machine :
       std::span(machines).first(std::min(machines.size(), kMostShown))) {
    text += " | " + machine.name + ": ";
    const bool is_playing = machine.state == "playing" || machine.state == "ready";
    if (!is_playing || machine.games == 0) text += machine.state + (machine.games > 0 ? ", " : "");
    if (machine.games > 0)
      text += fmt::format("{:.{}f}/s", machine.pace, machine.pace < 10 ? 2 : 0);
    if (!has_trouble(machine)) continue;
    const std::string shown = cut_to(machine.trouble, kMostOfTrouble);
    text += " [" + shown + (shown == machine.trouble ? "]" : "...]");
  }
  if (machines.size() > kMostShown)
    text += fmt::format(" | and {} more", machines.size() - kMostShown);
  return text;
}

}  // namespace

std::string machine_in_full(const MachineStatus& machine) {
  std::string text = machine.name + ": " + counted(machine.games, "game");
  if (machine.faults > 0) text += ", " + counted(machine.faults, "fault");
  return machine.trouble.empty() ? text : text + "; its last trouble: " + machine.trouble;
}

ProgressLine::~ProgressLine() { show_status(""); }

std::chrono::duration<double> ProgressLine::elapsed() const {
  return std::chrono::steady_clock::now() - start_;
}

void ProgressLine::show(const RunProgress& progress) {
  if (has_status_line()) {
    show_status(text_of(progress));
  } else if (elapsed() >= next_plain_line_) {
    note(text_of(progress));
    next_plain_line_ =
        elapsed() + std::min<std::chrono::duration<double>>(elapsed(), std::chrono::minutes(1));
  }
}

std::string ProgressLine::text_of(const RunProgress& progress) const {
  const auto& [stored_before, played, faults, planned, status, machines] = progress;
  const std::int64_t done = stored_before + played;
  const double rate = static_cast<double>(played) / elapsed().count();
  std::string text = counted(done, "game");
  if (planned) {
    const std::int64_t total = std::max({*planned, done, std::int64_t{1}});
    text =
        fmt::format("{}/{} games ({}%)", with_commas(done), with_commas(total), 100 * done / total);
    if (played > 0) {
      const std::chrono::seconds left(
          std::llround(std::ceil(static_cast<double>(total - done) / rate)));
      text += ", " + duration_text(left) + " left";
    }
  }
  if (played > 0) text += fmt::format(", {:.{}f}/s", rate, rate < 10 ? 2 : 0);
  if (faults > 0) text += ", " + counted(faults, "fault");
  if (!status.empty()) text += ", " + status;
  return text + machines_in_brief(machines);
}

}  // namespace congkak::arena
