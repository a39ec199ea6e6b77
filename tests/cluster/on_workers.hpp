#pragma once

#include <filesystem>

#include <fmt/format.h>

#include "arena/processes/tree.hpp"
#include "tests/hosting/hosted_cup.hpp"

namespace congkak::test {

/// The workers of these tests run from a link in the test's folder, by which they are found, and
/// keep their files there.
class OnWorkers : public HostedCup {
 protected:
  OnWorkers() { std::filesystem::create_symlink(product_program("congkak"), program()); }

  std::string program() const { return folder() / "worker"; }

  /// An item of `machines:` whose worker is started by this line for sh. In it, `$work` is the
  /// worker.
  std::string script_machine(const std::string& name, const std::string& line = "exec $work",
                             const std::string& more = "") const {
    folder().write_executable(name + ".sh",
                              fmt::format("#!/bin/sh\nwork='{} work'\n{}\n", program(), line));
    return fmt::format("  - {{name: {0}, command: ./{0}.sh, cores: 2, folder: shelf, {1}}}\n", name,
                       more);
  }

  /// An item whose worker is started by ssh, Slurm or both.
  std::string machine(const std::string& keys) const {
    return fmt::format("  - {{{}, congkak: {}, folder: {}}}\n", keys, program(),
                       folder() / "shelf");
  }

  /// Bots that depend only on their seed, whatever the script.
  std::string seeded_bots(int count, const std::string& script = "") const {
    std::string bots = "bots:\n";
    for (int bot = 0; bot < count; ++bot) bots += scripted_entry(fmt::format("bot{}", bot), script);
    return bots;
  }

  std::string games_of(const std::string& name, const std::string& condition = "TRUE") const {
    return sql(
        fmt::format("SELECT round, south, north, number, reason, moves FROM games WHERE tournament "
                    "= '{}' AND {} ORDER BY 1, 2, 3, 4",
                    name, condition));
  }

  std::string pairs_on_two_machines() const {
    return sql(
        "SELECT count(*) FROM (SELECT 1 FROM games GROUP BY tournament, round, min(south, north), "
        "max(south, north), number / 2 HAVING count(DISTINCT machine) > 1)");
  }

  std::vector<int> workers() const {
    std::vector<int> found = processes_marked(program());
    std::erase_if(
        found, [&](int pid) { return !arena::proc_text(pid, "cmdline").starts_with(program()); });
    return found;
  }
};

}  // namespace congkak::test
