#include "arena/machines/machine_log.hpp"

#include <sys/utsname.h>

#include <cmath>

#include <fmt/format.h>

#include "arena/common/words.hpp"
#include "arena/games/cores.hpp"
#include "arena/processes/cpu_use.hpp"
#include "arena/processes/sandbox/sandbox.hpp"
#include "engine/rules/perft.hpp"

namespace congkak::arena {
namespace {

/// A game counts toward the pace for about this long.
constexpr double kPaceSeconds = 30;
/// Two runs on one busy machine can differ by half, so less than this means little.
constexpr double kNotableSpeedRatio = 2;
constexpr std::int64_t kLeastNotableFaults = 5;
constexpr std::chrono::seconds kTimeToGetOverTrouble{30};

double fading_over(Clock::duration time) {
  return std::exp(-std::chrono::duration<double>(time).count() / kPaceSeconds);
}

/// The best of many short tries, since other work can only slow one down.
double measure_speed() {
  using namespace std::chrono_literals;
  double best = 0;
  for (const auto end = thread_cpu_time() + 30ms; thread_cpu_time() < end;) {
    const auto start = thread_cpu_time();
    const auto positions = static_cast<double>(perft(State(), 4));
    const std::chrono::duration<double, std::micro> took = thread_cpu_time() - start;
    best = std::max(best, positions / std::max(took.count(), 1.0));
  }
  return best;
}

}  // namespace

std::string name_of_this_host() {
  if (const char* node = std::getenv("SLURMD_NODENAME")) return node;
  utsname system{};
  ::uname(&system);
  return system.nodename;
}

MachineFacts facts_of_this_machine() {
  return {name_of_this_host(), usable_core_count(), measure_speed(),
          Sandbox(SandboxMode::automatic, true, {}).protections()};
}

std::string weaker_sandbox(const std::vector<std::string>& given, std::vector<std::string> needed) {
  std::erase_if(needed, [&](const std::string& one) { return std::ranges::count(given, one) > 0; });
  return needed.empty() ? ""
                        : "its sandbox is weaker than the one here: it lacks the protection of " +
                              listed(needed);
}

void MachineLog::set_presence(const void* worker, Presence presence) {
  const std::lock_guard lock(mutex_);
  Machine& machine = machines_[presence.machine];
  machine.speed = std::max(machine.speed, presence.speed);
  presences_[worker] = std::move(presence);
}

void MachineLog::remove_presence(const void* worker) {
  const std::lock_guard lock(mutex_);
  presences_.erase(worker);
}

void MachineLog::note_trouble(const std::string& machine, const std::string& trouble) {
  const std::lock_guard lock(mutex_);
  add_trouble(machine, trouble);
}

void MachineLog::add_trouble(const std::string& machine, const std::string& trouble) {
  machines_[machine].trouble_at = Clock::now();
  if (std::exchange(machines_[machine].trouble, trouble) != trouble)
    warnings_.push_back(machine + ": " + trouble);
}

void MachineLog::note_game(const GameRecord& game, PerSeat<const std::string*> bots) {
  const auto now = Clock::now();
  const std::lock_guard lock(mutex_);
  Machine& machine = machines_[game.machine];
  machine.recent_games = machine.recent_games * fading_over(now - machine.last_game) + 1;
  machine.last_game = now;
  ++machine.all.games;
  machine.all.faults += is_fault(game.outcome.reason) ? 1 : 0;
  for (const Seat seat : kSeats) {
    for (Count* count : {&machine.bots[*bots[seat]], &bots_[*bots[seat]]}) {
      ++count->games;
      count->faults += game.faults[seat] ? 1 : 0;
    }
  }
}

std::vector<MachineStatus> MachineLog::statuses() const {
  const auto now = Clock::now();
  const std::lock_guard lock(mutex_);
  std::map<std::string, std::map<std::string, int>> workers_in_state;
  std::map<std::string, int> cores;
  for (const auto& [worker, presence] : presences_) {
    ++workers_in_state[presence.machine][presence.state];
    cores[presence.machine] += presence.cores;
  }
  std::vector<MachineStatus> statuses;
  for (const auto& [name, machine] : machines_) {
    const auto& states = workers_in_state[name];
    if (states.empty() && machine.all.games == 0 && machine.trouble.empty()) continue;
    std::string text;
    for (const auto& [state, workers] : states) {
      text += text.empty() ? "" : ", ";
      text += states.size() == 1 && workers == 1 ? state : fmt::format("{} {}", workers, state);
    }
    const double seconds = kPaceSeconds * (1 - fading_over(now - machine.first_seen));
    statuses.push_back(
        {name, text.empty() ? "gone" : text, cores[name], machine.speed, machine.all.games,
         machine.all.faults,
         machine.recent_games * fading_over(now - machine.last_game) / std::max(seconds, 1e-3),
         machine.trouble,
         (states.empty() ? now : machine.last_game) > machine.trouble_at + kTimeToGetOverTrouble});
  }
  return statuses;
}

std::vector<std::string> MachineLog::take_warnings() {
  const std::lock_guard lock(mutex_);
  if (const auto start = Clock::now(); machines_.size() > 1 && start >= next_comparison_) {
    compare_speeds();
    for (auto& [name, machine] : machines_) compare_faults(name, machine);
    // So that comparing many machines and bots takes at most 1% of the time.
    next_comparison_ = start + 100 * (Clock::now() - start);
  }
  return std::exchange(warnings_, {});
}

void MachineLog::compare_speeds() {
  const auto& fastest =
      *std::ranges::max_element(machines_, {}, [](const auto& one) { return one.second.speed; });
  for (auto& [name, machine] : machines_) {
    if (machine.speed <= 0 || machine.speed * kNotableSpeedRatio > fastest.second.speed ||
        std::exchange(machine.is_called_slow, true))
      continue;
    add_trouble(
        name, fmt::format(
                  "{} is {:.1f} times as fast, so bots that think for a set time play weaker here",
                  fastest.first, fastest.second.speed / machine.speed));
  }
}

/// Each bot is compared with itself, or a machine would be blamed for the bots that it was sent.
void MachineLog::compare_faults(const std::string& name, Machine& machine) {
  if (machine.all.faults < kLeastNotableFaults || machine.is_called_faulty) return;
  std::int64_t faults = 0;
  double expected = 0;
  for (const auto& [bot, here] : machine.bots) {
    const Count& all = bots_.at(bot);
    if (all.games == here.games) continue;
    faults += here.faults;
    // Half a fault is added, since a few clean games elsewhere prove little.
    expected += static_cast<double>(here.games) *
                (static_cast<double>(all.faults - here.faults) + 0.5) /
                static_cast<double>(all.games - here.games + 1);
  }
  if (static_cast<double>(faults) < kLeastNotableFaults + 3 * expected) return;
  machine.is_called_faulty = true;
  add_trouble(
      name, fmt::format(
                "bots have far more faults here than on the other machines; if the machine is the "
                "cause, take it out, and strike out its games with `congkak void --machine {}`",
                shell_quoted(name)));
}

}  // namespace congkak::arena
