#include <array>

#include <fmt/core.h>

#include "arena/base/files.hpp"
#include "arena/base/signals.hpp"
#include "arena/base/words.hpp"
#include "arena/cli/common_options.hpp"
#include "arena/output/console.hpp"
#include "arena/program/paths.hpp"
#include "arena/submission/intake.hpp"

namespace congkak::arena {
namespace {

IntakeOptions intake_options(const Arguments& arguments, const std::string& database) {
  IntakeOptions options{.arena_files = {real_path(database), submissions_folder(database)},
                        .time = time_from(arguments)};
  if (const auto config = arguments.text("--config"))
    options.arena_files.push_back(real_path(*config));
  options.size.mebibytes = arguments.integer("--max-mb", 1, 4096).value_or(options.size.mebibytes);
  options.limits.memory_mb =
      arguments.integer("--memory-mb", 1, 1 << 24).value_or(options.limits.memory_mb);
  if (const auto seconds = arguments.integer("--build-seconds", 1, kMostMs / 1000)) {
    options.build_time = std::chrono::seconds(*seconds);
  }
  return options;
}

Handin single_handin(const Arguments& arguments) {
  Handin handin{.path = arguments["PATH"], .name = arguments.text("--name").value_or("")};
  std::error_code ignored;
  if (!fs::exists(handin.path, ignored)) {
    throw InputError(
        fmt::format("there is no file or folder {}; PATH is the bot's files, and --command says "
                    "how to start it",
                    in_quotes(handin.path)));
  }
  if (const auto problem = bot_name_problem(handin.name); problem && arguments.has("--name")) {
    throw InputError("--name: " + *problem);
  }
  return handin;
}

std::vector<Handin> handins_from(const Arguments& arguments, const IntakeOptions& options) {
  const auto all = arguments.text("--all");
  if (all.has_value() == arguments.has("PATH")) {
    throw InputError("give either the PATH of one bot, or --all with a folder of entries");
  }
  if (all && arguments.has("--name")) {
    throw InputError("--name is for one bot; with --all each is named after its file or folder");
  }
  std::vector<Handin> handins =
      all ? handins_in(*all, options.arena_files) : std::vector{single_handin(arguments)};
  for (Handin& handin : handins) {
    if (const auto command = arguments.text("--command")) {
      handin.command = at_place("--command", [&] { return split_command(*command); });
      if (handin.command.empty()) throw InputError("--command is empty");
    }
    if (const auto build = arguments.text("--build")) handin.build = {"sh", "-ec", *build};
  }
  return handins;
}

std::string receipt_sentence(const Receipt& receipt) {
  switch (receipt.status) {
    case Receipt::Status::accepted:
      return fmt::format("Accepted {} as version {} ({}).", receipt.name, receipt.version->number,
                         receipt.version->hash.substr(0, 12));
    case Receipt::Status::unchanged:
      return fmt::format("{} is unchanged: this is version {}.", receipt.name,
                         receipt.version->number);
    case Receipt::Status::refused: break;
  }
  return fmt::format("Refused {}: {}", receipt.name, receipt.reason);
}

Value::Object receipt_fields(const Receipt& receipt) {
  const auto text_or_null = [](const std::string& text) { return text.empty() ? Value() : text; };
  return {{"bot", receipt.name},
          {"status", to_string(receipt.status)},
          {"version", receipt.version ? receipt.version->number : Value()},
          {"hash", receipt.version ? receipt.version->hash : Value()},
          {"reason", text_or_null(receipt.reason)},
          {"details", text_or_null(receipt.details)}};
}

void print_one_receipt(const Receipt& receipt, OutputFormat format) {
  if (format != OutputFormat::table) return print_record(receipt_fields(receipt), format);
  if (receipt.version) return print(receipt_sentence(receipt) + "\n");
  if (!receipt.details.empty()) note(trim(receipt.details));
  note(receipt_sentence(receipt));
}

void print_receipts(const std::vector<Receipt>& receipts, OutputFormat format) {
  std::vector<Row> rows;
  std::array<int, 3> counts{};
  for (const Receipt& receipt : receipts) {
    ++counts[static_cast<std::size_t>(receipt.status)];
    Row& row = rows.emplace_back();
    for (const Member& field : receipt_fields(receipt)) row.push_back(field.value);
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
  const IntakeOptions options = intake_options(arguments, path);
  const std::vector<Handin> handins = handins_from(arguments, options);
  const auto mode = arguments.one_of("--sandbox", {"auto", "off", "strict"}).value_or(0);
  // Submissions are frozen in play, so they are checked under the same bans.
  const Sandbox sandbox(static_cast<SandboxMode>(mode), true, options.arena_files);
  for (const std::string& warning : sandbox.warnings()) warn(warning);

  take_over_signals();
  const auto database = Database::open_to_write(path);
  const Intake intake(*database, sandbox, options);
  std::vector<Receipt> receipts;
  bool all_taken = true;
  for (const Handin& handin : handins) {
    if (interrupted()) throw Interrupted();
    show_status(
        fmt::format("Checking {} ({} of {})", handin.path, receipts.size() + 1, handins.size()));
    const Receipt& receipt = receipts.emplace_back(intake.take(handin));
    show_status("");
    if (handins.size() > 1 && !has_status_line()) {
      note(fmt::format("{} of {}: {}", receipts.size(), handins.size(), receipt.name));
    }
    for (const std::string& remark : receipt.remarks) warn(receipt.name + ": " + remark);
    all_taken = all_taken && receipt.version;
  }
  arguments.has("--all") ? print_receipts(receipts, format)
                         : print_one_receipt(receipts.front(), format);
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
