#include <array>

#include <fmt/format.h>

#include "arena/cli/common_options.hpp"
#include "arena/cli/console.hpp"
#include "arena/cli/contest_options.hpp"
#include "arena/cli/setting_options.hpp"
#include "arena/cli/signals.hpp"
#include "arena/common/files.hpp"
#include "arena/common/stop.hpp"
#include "arena/common/unicode.hpp"
#include "arena/common/words.hpp"
#include "arena/config/settings_file.hpp"
#include "arena/contest/courses/dating.hpp"
#include "arena/contest/courses/naming.hpp"
#include "arena/contest/enrolment.hpp"
#include "arena/contest/intake/intake.hpp"
#include "arena/contest/stages.hpp"
#include "arena/contest/teams.hpp"
#include "arena/processes/program/paths.hpp"
#include "arena/tournament/planned_entries.hpp"

namespace congkak::arena {
namespace {

/// The limits that an entry is checked under: the contest's, unless the command line overrides
/// them.
RunSpec check_settings(const Arguments& arguments, const std::optional<ContestSpec>& contest) {
  RunSpec settings;
  if (contest) settings = contest->ladder.tournament;
  if (const auto config = arguments.text("--config")) settings.config.path = real_path(*config);
  apply_checking_options(arguments, settings);
  return settings;
}

IntakeOptions intake_options(const Arguments& arguments, const RunSpec& settings,
                             const std::optional<ContestSpec>& contest) {
  IntakeOptions options = contest ? intake_options_for(*contest) : IntakeOptions{};
  if (const auto config = arguments.text("--config"); config && !contest) {
    RunSpec tournament;
    apply_settings_file(*config, tournament);
    options.games = {CheckedGame::of(tournament.conditions)};
  }
  options.time = settings.conditions.time;
  options.limits = settings.conditions.limits;
  options.command_advice = contest ? "" : ", or give --command";
  options.size.mebibytes = arguments.integer("--max-mb", 1, 4096).value_or(options.size.mebibytes);
  if (const auto seconds = arguments.integer("--build-seconds", 1, kMostMs / 1000))
    options.build_time = std::chrono::seconds(*seconds);
  return options;
}

Student single_student(const Arguments& arguments, const std::vector<std::string>& secrets) {
  const std::string& path = arguments["PATH"];
  if (std::error_code ignored; !fs::exists(path, ignored)) {
    throw InputError(
        fmt::format("there is no file or folder {}; PATH is the bot's files, and --command says "
                    "how to start it",
                    in_quotes(path)));
  }
  Upload upload = upload_at(path, secrets);
  upload.may_name_itself = !arguments.has("--name");
  const std::string name = composed(arguments.text("--name").value_or(upload.name));
  if (const auto problem = bot_name_problem(name); problem && arguments.has("--name"))
    throw InputError("--name: " + *problem);
  return {.name = name, .uploads = {upload}};
}

std::vector<Student> students_from(const Arguments& arguments,
                                   const std::vector<std::string>& secrets,
                                   const std::optional<ContestSpec>& contest) {
  const auto all = arguments.text("--all");
  if (all.has_value() == arguments.has("PATH"))
    throw InputError("give either the PATH of one bot, or --all with a folder of entries");
  if (all && arguments.has("--name"))
    throw InputError("--name is for one bot; with --all each is named after its file or folder");
  std::vector<std::string> command;
  if (const auto text = arguments.text("--command")) {
    command = at_place("--command", [&] { return split_command(*text); });
    if (command.empty()) throw InputError("--command is empty");
  }
  std::vector<Student> students =
      all ? read_download(*all, secrets, contest ? contest->zone : Zone())
          : std::vector{single_student(arguments, secrets)};
  for (Student& student : students) {
    for (Upload& upload : student.uploads) {
      upload.command = command;
      if (const auto build = arguments.text("--build")) upload.build = {"sh", "-ec", *build};
      if (contest && contest->roster) upload.may_name_itself = false;
    }
  }
  return students;
}

std::optional<std::int64_t> time_given(const Arguments& arguments,
                                       const std::optional<ContestSpec>& contest) {
  if (!arguments.has("--at")) return std::nullopt;
  const Zone zone = contest ? contest->zone : Zone();
  return at_place("--at", [&] { return parse_moment(arguments["--at"], zone); }).unix_time;
}

/// Prints notes and warnings about an accepted upload, for the organiser.
void remark_on(const UploadResult& result, const Upload& upload, const Database& database,
               const std::optional<ContestSpec>& contest) {
  if (!result.chosen.empty() && result.status == UploadResult::Status::accepted)
    note(result.name + ": " + result.chosen);
  if (result.is_older_version && upload.among_many)
    note(fmt::format("{}: back to version {}", result.name, result.version->number));
  for (const std::string& remark : result.remarks) warn(result.name + ": " + remark);
  if (!result.version) return;
  if (result.version->retired)
    warn(result.name + ": it is retired; `congkak retire --undo` brings it back");
  const Team team = result.team ? load_team(database, *contest, *result.team) : Team{};
  const auto days = team.days_late({.submitted = unix_now(), .arrival = upload.arrival});
  if (!days) {
    warn(fmt::format(
        "{}: version {} is late, and counts in a contest only after `congkak teams extend`",
        result.name, result.version->number));
  } else if (*days > 0) {
    note(fmt::format("{}: version {} is {} late", result.name, result.version->number,
                     counted(*days, "day")));
  }
}

std::string result_sentence(const UploadResult& result) {
  switch (result.status) {
    case UploadResult::Status::accepted:
      if (result.is_older_version)
        return fmt::format("Accepted {}, which goes back to version {}: the content is the same.",
                           result.name, result.version->number);
      return fmt::format("Accepted {} as version {} ({}).", result.name, result.version->number,
                         result.version->hash.substr(0, 12));
    case UploadResult::Status::unchanged:
      return fmt::format("{} is unchanged: this is version {}.", result.name,
                         result.version->number);
    case UploadResult::Status::refused: break;
  }
  return fmt::format("Refused {}: {}", result.name, result.reason);
}

Value::Object result_fields(const UploadResult& result) {
  const auto text_or_null = [](const std::string& text) { return text.empty() ? Value() : text; };
  return {{"bot", result.name},
          {"status", to_string(result.status)},
          {"version", result.version ? result.version->number : Value()},
          {"hash", result.version ? result.version->hash : Value()},
          {"reason", text_or_null(result.reason)},
          {"details", text_or_null(result.details)},
          {"command", result.version ? join_command(result.version->command) : Value()}};
}

void print_one_result(const UploadResult& result, OutputFormat format) {
  if (format != OutputFormat::table) return print_record(result_fields(result), format);
  if (result.version) return print(result_sentence(result) + "\n");
  constexpr std::size_t kMostShown = 8192;
  if (!result.details.empty()) note(trim(result.details.substr(0, kMostShown)));
  if (result.details.size() > kMostShown)
    note("[`congkak bots --attempts --format json` has the whole log]");
  note(result_sentence(result));
}

void print_results(const std::vector<UploadResult>& results, OutputFormat format) {
  std::vector<Row> rows;
  std::array<int, 3> counts{};
  for (const UploadResult& result : results) {
    ++counts[static_cast<std::size_t>(result.status)];
    Row& row = rows.emplace_back();
    for (const Member& field : result_fields(result)) row.push_back(field.value);
  }
  constexpr auto kHidden = Column::Look::hidden;
  print_sheet(sheet_of({{"bot"},
                        {"status"},
                        {"version"},
                        {"hash", kHidden},
                        {"reason"},
                        {"details", kHidden},
                        {"command", kHidden}},
                       rows),
              format);
  flush_output();
  note(fmt::format("{} accepted, {} unchanged, {} refused.", counts[0], counts[1], counts[2]));
}

int run_submit(const Arguments& arguments) {
  const OutputFormat format = output_format(arguments);
  const std::string path = database_path(arguments);
  const std::optional<ContestSpec> contest = contest_if_given(arguments);
  const RunSpec settings = check_settings(arguments, contest);
  const std::vector<std::string> secrets = arena_files(settings, path);
  IntakeOptions options = intake_options(arguments, settings, contest);
  std::vector<Student> students = students_from(arguments, secrets, contest);
  const auto undated = date_uploads(contest, time_given(arguments, contest), students);
  // Submitted bots play with `freeze`, which forbids some system calls, so the check does too.
  const Sandbox sandbox(settings.run.sandbox, true, secrets);
  for (const std::string& warning : sandbox.warnings()) warn(warning);

  options.stop = stop_on_signals();
  const auto database = Database::open_to_write(path);
  const auto unmatched = name_uploads(*database, contest, students);
  std::vector<Upload> uploads;
  for (const Student& student : students)
    uploads.insert(uploads.end(), student.uploads.begin(), student.uploads.end());
  const Intake intake(*database, sandbox, options);
  std::vector<UploadResult> results;
  bool all_taken = true;
  for (const Upload& upload : uploads) {
    throw_if_stopped(options.stop);
    show_status(
        fmt::format("Checking {} ({} of {})", upload.name, results.size() + 1, uploads.size()));
    const UploadResult& result = results.emplace_back(intake.take(upload));
    show_status("");
    if (uploads.size() > 1 && !has_status_line())
      note(fmt::format("{} of {}: {}", results.size(), uploads.size(), result.name));
    remark_on(result, upload, *database, contest);
    all_taken = all_taken && result.version;
  }
  arguments.has("--all") ? print_results(results, format)
                         : print_one_result(results.front(), format);
  for (const std::string& warning : unmatched) warn(warning);
  for (const std::string& warning : undated) warn(warning);
  if (contest) std::ranges::for_each(doubts_about_order(*database, *contest, students), warn);
  return all_taken ? 0 : 1;
}

}  // namespace

Command submit_command() {
  return {.name = "submit",
          .topic = Topic::organising,
          .summary = "Check a bot, or a whole class of them, and keep a copy for tournaments",
          .parameters =
              Parameters{
                  {.name = "PATH", .help = "A file, a folder or a zip", .optional = true},
                  {"--name", "NAME", "The bot's name (default: that in its bot.yaml, or PATH's)"},
                  {"--all", "DOWNLOAD",
                   "Take a course site's download, or each file, folder and zip in a folder"},
                  {"--at", "TIME",
                   "When it was handed in, as in \"2027-03-01 23:40\" (default: on time)"},
                  {"--command", "CMD", "What starts the bot, in its folder"},
                  {"--build", "CMD", "A shell command that builds it first, in the sandbox"},
                  {"--max-mb", "N", "The size limit of an entry, unpacked (default: 100)"},
                  {"--build-seconds", "N", "The time limit of a build (default: 300)"},
                  {"--memory-mb", "N", "The bot's memory limit in the check (default: 1024)"},
                  {"--sandbox", "MODE", "auto (default), off or strict"}} +
              time_options() + database_options() + format_option(),
          .footer =
              "Examples:\n"
              "  congkak submit bot.py --name team-blue\n"
              "  congkak submit red.zip --name team-red --build 'c++ -O2 *.cpp -o bot' --command "
              "./bot\n"
              "  congkak submit --all download.zip --config contest.yaml\n\n"
              "A contest's file gives the roster, the deadline, and the time and limits of the "
              "check. The\n"
              "exit status is 1 if any entry is refused.",
          .run = run_submit};
}

}  // namespace congkak::arena
