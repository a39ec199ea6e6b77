#include <array>

#include <fmt/format.h>

#include "arena/cli/common_options.hpp"
#include "arena/cli/console.hpp"
#include "arena/cli/setting_options.hpp"
#include "arena/cli/signals.hpp"
#include "arena/common/files.hpp"
#include "arena/common/stop.hpp"
#include "arena/common/words.hpp"
#include "arena/contest/intake.hpp"
#include "arena/processes/program/paths.hpp"

namespace congkak::arena {
namespace {

IntakeOptions intake_options(const Arguments& arguments, const TournamentSpec& settings,
                             const std::string& database) {
  IntakeOptions options{.arena_files = {real_path(database), submissions_folder(database)},
                        .time = settings.time,
                        .limits = settings.limits,
                        .command_advice = ", or give --command"};
  if (const auto config = arguments.text("--config"))
    options.arena_files.push_back(real_path(*config));
  options.size.mebibytes = arguments.integer("--max-mb", 1, 4096).value_or(options.size.mebibytes);

  if (const auto seconds = arguments.integer("--build-seconds", 1, kMostMs / 1000)) {
    options.build_time = std::chrono::seconds(*seconds);
  }
  return options;
}

Upload single_upload(const Arguments& arguments) {
  Upload upload{.path = arguments["PATH"], .name = arguments.text("--name").value_or("")};
  std::error_code ignored;
  if (!fs::exists(upload.path, ignored)) {
    throw InputError(
        fmt::format("there is no file or folder {}; PATH is the bot's files, and --command says "
                    "how to start it",
                    in_quotes(upload.path)));
  }
  if (const auto problem = bot_name_problem(upload.name); problem && arguments.has("--name")) {
    throw InputError("--name: " + *problem);
  }
  return upload;
}

std::vector<Upload> uploads_from(const Arguments& arguments, const IntakeOptions& options) {
  const auto all = arguments.text("--all");
  if (all.has_value() == arguments.has("PATH")) {
    throw InputError("give either the PATH of one bot, or --all with a folder of entries");
  }
  if (all && arguments.has("--name")) {
    throw InputError("--name is for one bot; with --all each is named after its file or folder");
  }
  std::vector<Upload> uploads =
      all ? uploads_in(*all, options.arena_files) : std::vector{single_upload(arguments)};
  for (Upload& upload : uploads) {
    if (const auto command = arguments.text("--command")) {
      upload.command = at_place("--command", [&] { return split_command(*command); });
      if (upload.command.empty()) throw InputError("--command is empty");
    }
    if (const auto build = arguments.text("--build")) upload.build = {"sh", "-ec", *build};
  }
  return uploads;
}

std::string result_sentence(const UploadResult& result) {
  switch (result.status) {
    case UploadResult::Status::accepted:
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
          {"details", text_or_null(result.details)}};
}

void print_one_result(const UploadResult& result, OutputFormat format) {
  if (format != OutputFormat::table) return print_record(result_fields(result), format);
  if (result.version) return print(result_sentence(result) + "\n");
  if (!result.details.empty()) note(trim(result.details));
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
  print_sheet(
      sheet_of(
          {{"bot"}, {"status"}, {"version"}, {"hash", kHidden}, {"reason"}, {"details", kHidden}},
          rows),
      format);
  flush_output();
  note(fmt::format("{} accepted, {} unchanged, {} refused.", counts[0], counts[1], counts[2]));
}

int run_submit(const Arguments& arguments) {
  const OutputFormat format = output_format(arguments);
  const std::string path = database_path(arguments);
  const TournamentSpec settings = settings_from(arguments);
  IntakeOptions options = intake_options(arguments, settings, path);
  const std::vector<Upload> uploads = uploads_from(arguments, options);

  // Submitted bots play with `freeze`, which forbids some system calls, so the check does too.
  const Sandbox sandbox(settings.sandbox, true, options.arena_files);
  for (const std::string& warning : sandbox.warnings()) warn(warning);

  options.stop = stop_on_signals();
  const auto database = Database::open_to_write(path);
  const Intake intake(*database, sandbox, options);
  std::vector<UploadResult> results;
  bool all_taken = true;
  for (const Upload& upload : uploads) {
    throw_if_stopped(options.stop);
    show_status(
        fmt::format("Checking {} ({} of {})", upload.path, results.size() + 1, uploads.size()));
    const UploadResult& result = results.emplace_back(intake.take(upload));
    show_status("");
    if (uploads.size() > 1 && !has_status_line()) {
      note(fmt::format("{} of {}: {}", results.size(), uploads.size(), result.name));
    }
    for (const std::string& remark : result.remarks) warn(result.name + ": " + remark);
    if (result.version && result.version->retired) {
      warn(result.name + ": it is retired; `congkak retire --undo` brings it back");
    }
    all_taken = all_taken && result.version;
  }
  arguments.has("--all") ? print_results(results, format)
                         : print_one_result(results.front(), format);
  return all_taken ? 0 : 1;
}

}  // namespace

Command submit_command() {
  return {
      .name = "submit",
      .topic = Topic::organising,
      .summary = "Check a bot, or a whole class of them, and keep a copy for tournaments",
      .parameters =
          Parameters{
              {.name = "PATH", .help = "A file, a folder or a zip", .optional = true},
              {"--name", "NAME", "The bot's name (default: that in its bot.yaml, or PATH's)"},
              {"--all", "DIR", "Take each file, folder and zip in DIR, named after itself"},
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
          "  congkak submit --all entries --move-ms 200\n\n"
          "A folder or zip may have a bot.yaml instead of --command and --build. The exit status\n"
          "is 1 if any entry is refused.",
      .run = run_submit};
}

}  // namespace congkak::arena
