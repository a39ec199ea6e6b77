#include "arena/games/check/check.hpp"

#include <sstream>

#include <fmt/format.h>

#include "arena/cli/commands/bot_argument.hpp"
#include "arena/cli/commands/lone_bot.hpp"
#include "arena/cli/console.hpp"
#include "arena/cli/setting_options.hpp"
#include "arena/cli/signals.hpp"
#include "arena/common/unicode.hpp"
#include "arena/common/words.hpp"
#include "arena/processes/sandbox/folder_build.hpp"

namespace congkak::arena {
namespace {

constexpr std::size_t kExchangeLinesShown = 30;

CheckReport check_of_failed_build(const BuildFailed& failed) {
  CheckReport report = check_of_unstartable(failed.problem);
  report.items.front().advice = failed.build.hint;
  std::istringstream output(failed.build.run.output);
  for (std::string line; std::getline(output, line);)
    report.exchange.push_back({ExchangeLine::From::build, line});
  return report;
}

bool command_exists(const Program& program) {
  const std::string& first = program.command.front();
  std::error_code ignored;
  return find_command(first) || fs::exists(fs::path(program.dir) / first, ignored);
}

CheckReport examine(const Arguments& arguments) {
  const RunSpec settings = settings_from(arguments);
  Program program = bot_of_argument(arguments["CMD"]).program;
  if (arguments.has("--no-build")) program.build.clear();
  // `freeze` forbids some system calls. `submit` checks a bot with it on, so this check does too.
  const Sandbox sandbox = sandbox_for_lone_bot(settings.run.sandbox, true);
  const std::stop_token stop = stop_on_signals();
  Launch launch;
  try {
    launch =
        sandbox.admit(locate_lone_bot(program, settings.run.sandbox), settings.conditions.limits);
  } catch (const BuildFailed& failed) {
    return check_of_failed_build(failed);
  } catch (const InputError& error) {
    // A command that does not exist is the user's typing mistake, so it is not reported as a failed
    // check.
    if (!program.owns_dir && !command_exists(program)) throw;
    return check_of_unstartable(error.what());
  }
  show_status("Checking " + join_command(program.command) + " ...");
  const Conditions& conditions = settings.conditions;
  CheckReport report = check_bot(launch, CheckedGame::of(conditions), conditions.time, stop);
  show_status("");
  return report;
}

void print_check_for_people(const CheckReport& report, bool whole_exchange) {
  using Status = CheckItem::Status;
  const bool built =
      report.exchange.empty() || report.exchange[0].from != ExchangeLine::From::build;
  if (whole_exchange || !report.passed()) {
    const bool all = whole_exchange || !built;
    const std::string lines =
        report.last_exchange(all ? report.exchange.size() : kExchangeLinesShown);
    if (!lines.empty()) print(lines + "\n");
  }
  for (const CheckItem& item : report.items) {
    if (item.status == Status::skipped) continue;
    print(fmt::format("{:<8} {}\n",
                      item.status == Status::failed ? "FAILED" : to_string(item.status),
                      item.title));
    if (!item.problem.empty()) print("         Problem: " + printable(item.problem) + "\n");
    if (!item.advice.empty()) print("         Advice:  " + printable(item.advice) + "\n");
  }
  if (report.passed()) {
    print(fmt::format("\nThe bot passes. It started in {} ms, and its slowest answer took {} ms.\n",
                      report.startup_ms, report.slowest_answer_ms));
  }
}

void print_check_as_data(const CheckReport& report, OutputFormat format) {
  std::vector<Row> rows;
  rows.reserve(report.items.size());
  for (const CheckItem& item : report.items) {
    rows.push_back({item.name, to_string(item.status), item.problem, item.advice});
  }
  const Sheet items = sheet_of({{"name"}, {"status"}, {"problem"}, {"advice"}}, std::move(rows));
  if (format == OutputFormat::csv) {
    print_sheet(items, format);
    return;
  }
  Value::List exchange;
  for (const ExchangeLine& line : report.exchange) {
    exchange.emplace_back(Value::Object{{"from", to_string(line.from)}, {"text", line.text}});
  }
  print_record({{"passed", report.passed()},
                {"checks", to_value(items)},
                {"startup_ms", report.startup_ms},
                {"slowest_answer_ms", report.slowest_answer_ms},
                {"exchange", exchange}},
               format);
}

int run_check(const Arguments& arguments) {
  const OutputFormat format = output_format(arguments);
  const CheckReport report = examine(arguments);
  if (format == OutputFormat::table) {
    print_check_for_people(report, arguments.has("--transcript"));
  } else {
    print_check_as_data(report, format);
  }
  return report.passed() ? 0 : 1;
}

}  // namespace

Command check_command() {
  return {
      .name = "check",
      .topic = Topic::writing_bots,
      .summary = "Tell a bot's author what is wrong with it",
      .parameters = lone_bot_parameters() + settings_option() + format_option() +
                    Parameters{{"--transcript", "", "Show all that was said, even if it passes"},
                               {"--no-build", "", "Do not run the build line of its bot.yaml"}},
      .footer =
          "Examples: congkak check mybot\n"
          "          congkak check \"python3 bot.py\" --move-ms 100",
      .run = run_check};
}

}  // namespace congkak::arena
