#include "tests/support/arena.hpp"

#include <fmt/format.h>

#include "arena/common/errors.hpp"
#include "arena/common/words.hpp"

namespace congkak::test {

std::unique_ptr<Subprocess> Arena::start(const std::vector<std::string>& arguments) const {
  std::vector<std::string> command{product_program("congkak")};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return std::make_unique<Subprocess>(command, RunOptions{.dir = folder_.path()});
}

Finished Arena::congkak(const std::vector<std::string>& arguments) const {
  return start(arguments)->wait();
}

std::string Arena::ok(const std::vector<std::string>& arguments) const {
  const Finished done = congkak(arguments);
  if (done.status != 0) {
    throw arena::Failure(fmt::format("congkak {} gave status {}:\n{}{}",
                                     arena::join_command(arguments), done.status, done.out,
                                     done.err));
  }
  return done.out;
}

Finished Arena::shell(const std::string& script) const {
  return test::run(
      {"sh", "-c", "PATH=$(dirname \"$0\"):$PATH\n" + script, product_program("congkak")},
      {.dir = folder_.path()});
}

Finished Arena::shell_with_small_disk(const std::string& size, const std::string& script) const {
  const std::string mount =
      "mkdir -p small && mount -t tmpfs -o size=" + size + " tmpfs small || exit 99\n";
  return shell("exec unshare --map-root-user --mount sh -c " + arena::shell_quoted(mount + script));
}

void Arena::configure(const std::string& yaml) const { folder_.write("cup.yaml", yaml); }

Finished Arena::run(const std::string& yaml) const {
  configure(yaml);
  return congkak({"run", "cup.yaml"});
}

std::string Arena::sql(const std::string& query) const {
  std::string rows = ok({"sql", query, "--format", "csv"});
  rows.erase(0, rows.find('\n') + 1);
  if (!rows.empty()) rows.pop_back();
  return rows;
}

long Arena::count_games() const {
  const Finished done = congkak({"sql", "SELECT count(*) FROM game", "--format", "csv"});
  return done.status == 0 ? std::stol(done.out.substr(done.out.find('\n'))) : 0;
}

std::string Arena::scripted(const std::string& script) const {
  return fmt::format("{} mark{} {}", arena::shell_quoted(test_program("scripted-bot")),
                     folder_.path().substr(folder_.path().rfind('-')), script);
}

std::string Arena::scripted_entry(const std::string& name, const std::string& script,
                                  const std::string& more) const {
  return fmt::format("  - name: {}\n    command: |-\n      {}\n    {}\n", name, scripted(script),
                     more);
}

std::size_t Arena::bots_alive() const {
  return processes_marked("mark" + folder_.path().substr(folder_.path().rfind('-'))).size();
}

}  // namespace congkak::test
