// Workers: behind a slow link, in their thousands, and as fast as the arena can take their records.
// With arguments, this program is one of the workers' commands.

#include <sys/resource.h>

#include <algorithm>
#include <csignal>
#include <fstream>
#include <thread>

#include <fmt/format.h>

#include "arena/common/files.hpp"
#include "arena/common/hash.hpp"
#include "arena/common/words.hpp"
#include "arena/config/config.hpp"
#include "arena/config/tune_file.hpp"
#include "arena/games/cores.hpp"
#include "arena/processes/tree.hpp"
#include "arena/tournament/run.hpp"
#include "arena/tournament/tuning/tune.hpp"
#include "bench/machines/stand_ins.hpp"

namespace congkak::arena {
namespace {

using namespace std::chrono_literals;

constexpr int kStandIns = 50;
constexpr int kCoresEach = 40;

const fs::path kFolder = fs::temp_directory_path() / ("congkak-bench-" + random_seed());
const std::string kSelf = program_folder() / "bench-machines";

bool report(const std::string& what, const std::string& figure, bool is_met) {
  fmt::print("{:<62}{:>34}  {}\n", what, figure, is_met ? "ok" : "MISSED");
  std::fflush(stdout);
  return is_met;
}

std::string random_bots(int count) {
  std::string bots = "bots:\n";
  for (int bot = 0; bot < count; ++bot)
    bots += fmt::format("  - {{name: b{}, command: '{}'}}\n", bot, RANDOM_BOT);
  return bots;
}

std::string new_database() { return kFolder / (random_seed() + ".db"); }

double seconds_of_run(const std::string& config) {
  const std::string file = kFolder / "run.yaml";
  write_file(file, config);
  const auto start = Clock::now();
  if (std::system((join_command({CONGKAK_PROGRAM, "run", file, "--db", new_database()}) +
                   " >/dev/null 2>&1")
                      .c_str()) != 0)
    throw Failure("a run failed");
  return std::chrono::duration<double>(Clock::now() - start).count();
}

/// Both runs play one game at a time. The worker is kept on one core, as if on a machine of its
/// own.
bool behind_delay() {
  const std::string games =
      "games: 40000\nconcurrency: 1\nopenings: {random: 6}\n" + random_bots(2);
  const std::string worker = fmt::format(
      "machines: [{{command: ['{}', delay, '50', taskset, -c, '{}', '{}', work], folder: "
      "shelf}}]\n",
      kSelf, allowed_cores().back(), CONGKAK_PROGRAM);
  std::array<double, 3> ratios{};
  for (double& ratio : ratios) ratio = seconds_of_run(games) / seconds_of_run(games + worker);
  std::ranges::sort(ratios);
  return report(
      "A worker 100 ms away, against local games a second",
      fmt::format("{:.0f}% ({:.0f} to {:.0f})", 100 * ratios[1], 100 * ratios[0], 100 * ratios[2]),
      ratios[1] >= 0.9);
}

/// From the moment that every core has had a pair until the last pair begins.
double busy_share(const std::string& log) {
  std::vector<std::pair<double, double>> pairs;
  std::ifstream lines(log);
  for (double start = 0, end = 0; lines >> start >> end;) pairs.emplace_back(start, end);
  std::ranges::sort(pairs);
  const double from = pairs.at(kStandIns * kCoresEach).first, to = pairs.back().first;
  double busy = 0;
  for (const auto& [start, end] : pairs)
    busy += std::max(0.0, std::min(end, to) - std::max(start, from));
  return busy / ((to - from) * kStandIns * kCoresEach);
}

/// Games of 2 s are harder to keep up with than real ones, which take up to half a minute.
bool on_many_cores(const std::string& kind) {
  const std::string log = kFolder / (random_seed() + ".log");
  std::string config = "openings: {random: 6}\nmachines:\n";
  for (int worker = 0; worker < kStandIns; ++worker)
    config += fmt::format("  - {{command: ['{}', stand-in, '2000', '{}'], cores: {}}}\n", kSelf,
                          log, kCoresEach);
  config += "sandbox: off\n";
  RunObserver silent;
  const std::string database = new_database();
  if (kind == "a tune") {
    config += fmt::format(
        "bot: '{}'\npairs: 10000\nsprt: no\nparameters: {{a: {{start: 1, min: 0, max: 2}}}}\n",
        RANDOM_BOT);
    run_tune(parse_tune_file(config, kFolder / "tune.yaml"), database, {}, silent);
  } else {
    TournamentSpec spec = parse_config(
        config + "games: 4\n" + random_bots(kind == "a ladder" ? 200 : 101), kFolder / "cup.yaml");
    if (kind == "a ladder")
      spec.format = {
          .name = "ladder", .settings = {{"games", 200}}, .references = {"b0", "b1", "b2"}};
    run_tournament(spec, {database, database}, {}, silent);
  }
  const double share = busy_share(log);
  return report("2,000 cores busy, in " + kind, fmt::format("{:.1f}%", 100 * share), share >= 0.95);
}

double own_cpu_seconds() {
  rusage usage{};
  ::getrusage(RUSAGE_SELF, &usage);
  return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

bool taking_records_in() {
  const std::vector<int> cores = allowed_cores();
  const std::string config = fmt::format(
      "games: 40\nopenings: {{random: 6}}\nsandbox: off\nmachines: [{{command: [taskset, -c, '{}', "
      "'{}', stand-in, '0', /dev/null], cores: 64}}]\n",
      cores.back(), kSelf);
  const TournamentSpec spec = parse_config(config + random_bots(101), kFolder / "cup.yaml");
  const std::string database = new_database();
  RunObserver silent;
  keep_this_thread_on({cores.front()});
  const auto start = Clock::now();
  const double cpu_before = own_cpu_seconds();
  const auto games =
      static_cast<double>(run_tournament(spec, {database, database}, {}, silent).played);
  const double rate = games / std::chrono::duration<double>(Clock::now() - start).count();
  const double cpu = own_cpu_seconds() - cpu_before;
  keep_this_thread_on(cores);
  const std::string status = text_of("/proc/self/status");
  const long megabytes = std::stol(status.substr(status.find("VmHWM:") + 6)) / 1000;
  const double local =
      10'000 /
      seconds_of_run("games: 10000\nconcurrency: 1\nopenings: {random: 6}\n" + random_bots(2));
  return report(
      fmt::format("Records a second on one core ({:.0f} us of CPU each)", 1e6 * cpu / games),
      fmt::format("{:.0f} ({:.1f} x local), {} MB", rate, rate / local, megabytes),
      rate >= 10'000 && megabytes < 300);
}

}  // namespace
}  // namespace congkak::arena

int main(int argc, char** argv) try {
  using namespace congkak::arena;
  const std::vector<std::string> words(argv + 1, argv + argc);
  std::signal(SIGPIPE, SIG_IGN);
  if (words.size() > 2) {
    const std::chrono::milliseconds time(std::stoi(words[1]));
    words[0] == "delay" ? relay_with_delay(time, {words.begin() + 2, words.end()})
                        : stand_in_for_worker(time, words[2]);
    return 0;
  }
  const auto is_wanted = [&](const char* part) { return words.empty() || words[0] == part; };
  fs::create_directory(kFolder);
  bool is_met = !is_wanted("records") || taking_records_in();
  if (is_wanted("delay")) is_met &= behind_delay();
  for (const char* kind : {"a round robin", "a ladder", "a tune"})
    is_met &= !is_wanted("cores") || on_many_cores(kind);
  fs::remove_all(kFolder);
  return is_met ? 0 : 1;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
