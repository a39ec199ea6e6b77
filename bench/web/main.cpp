// Does a page cost as little among a million games as among a thousand? All times are CPU time.
#include <sys/resource.h>
#include <unistd.h>

#include <cstdlib>
#include <ctime>

#include <fmt/format.h>

#include "arena/common/errors.hpp"
#include "arena/common/words.hpp"
#include "arena/web/site.hpp"
#include "bench/web/filled_database.hpp"

namespace {

using namespace congkak::arena;

constexpr double kMostGrowth = 1.5;
/// The first request and the command line do the same work, so this allows only for noise.
constexpr double kMostOverCommandLine = 1.1;

/// Of this process, and of the children that it has waited for.
double cpu_ms() {
  rusage children{};
  getrusage(RUSAGE_CHILDREN, &children);
  const auto ms = [](timeval time) {
    return 1e3 * static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e3;
  };
  return 1e3 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC + ms(children.ru_utime) +
         ms(children.ru_stime);
}

/// The least time of each of two jobs, which take turns so that both meet the same machine.
std::pair<double, double> race(int turns, const std::function<void()>& one,
                               const std::function<void()>& other) {
  const auto time = [](const std::function<void()>& job) {
    const double start = cpu_ms();
    job();
    return cpu_ms() - start;
  };
  std::pair least{time(one), time(other)};
  while (--turns > 0)
    least = {std::min(least.first, time(one)), std::min(least.second, time(other))};
  return least;
}

void fetch(Site& site, const HttpRequest& request) {
  const HttpResponse response = site.router().answer(request);
  if (response.status != 200) throw Failure(request.path + ": " + response.body);
}

bool compare_pages(const std::string& few, const std::string& many) {
  const auto games = [](std::map<std::string, std::string> query) {
    return HttpRequest{.path = "/api/games", .query = std::move(query)};
  };
  const std::vector<std::pair<std::string, HttpRequest>> pages{
      {"tournaments", {.path = "/api/tournaments"}},
      {"bots", {.path = "/api/bots"}},
      {"newest games", games({})},
      {"oldest games", games({{"tournament", "big"}, {"before", "30"}})},
      {"a bot's losses", games({{"bot", "bot-4"}, {"result", "loss"}})},
      {"one pairing", games({{"bot", "bot-2"}, {"opponent", "bot-7"}, {"limit", "20"}})},
      {"the only fault", games({{"reason", "fault"}})},
      {"a replay", {.path = "/api/game", .query = {{"id", "500"}}}}};
  Site small({.database = few});
  Site large({.database = many});
  bool met = true;
  fmt::print("{:<24}{:>14}{:>18}{:>8}\n", "ms for", "1,000 games", "1,000,000 games", "ratio");
  for (const auto& page : pages) {
    const auto [base, grown] =
        race(30, [&] { fetch(small, page.second); }, [&] { fetch(large, page.second); });
    fmt::print("{:<24}{:>14.2f}{:>18.2f}{:>8.2f}\n", page.first, base, grown, grown / base);
    met &= grown <= kMostGrowth * base;
  }
  return met;
}

bool compare_standings(const std::string& many) {
  const HttpRequest request{.path = "/api/tournament", .query = {{"name", "big"}}};
  const std::string command =
      join_command({CONGKAK_PROGRAM, "standings", "--db", many, "--format", "json"}) +
      " >/dev/null 2>&1";
  const auto on_command_line = [&] {
    if (std::system(command.c_str()) != 0) throw Failure(command + " failed");
  };
  const auto on_new_server = [&] {
    Site site({.database = many});
    fetch(site, request);
  };
  Site warm({.database = many});
  const auto [base, first] = race(7, on_command_line, on_new_server);
  const double again = race(5, [&] { fetch(warm, request); }, [] {}).first;
  fmt::print("\n{:<24}{:>14}{:>18}{:>8}\n", "ms for", "command line", "page", "ratio");
  fmt::print("{:<24}{:>14.0f}{:>18.0f}{:>8.2f}\n", "standings, first time", base, first,
             first / base);
  fmt::print("{:<24}{:>14.0f}{:>18.2f}{:>8.3f}\n", "standings, again", base, again, again / base);
  return first <= kMostOverCommandLine * base;
}

}  // namespace

int main() {
  const fs::path folder = fs::temp_directory_path() / fmt::format("congkak-bench-web-{}", getpid());
  bool met = false;
  try {
    fill_database(folder / "few.db", 1000);
    fill_database(folder / "many.db", 1'000'000);
    met = compare_pages(folder / "few.db", folder / "many.db");
    met &= compare_standings(folder / "many.db");
  } catch (const std::exception& error) {
    fmt::print(stderr, "bench-web: {}\n", error.what());
  }
  fs::remove_all(folder);
  return met ? 0 : 1;
}
