#include <fmt/format.h>

#include "arena/cli/commands/all_commands.hpp"
#include "arena/cli/console.hpp"
#include "arena/cli/contest_options.hpp"
#include "arena/cli/signals.hpp"
#include "arena/common/words.hpp"
#include "arena/reports/contest_report.hpp"

namespace congkak::arena {

namespace {

int run_similar(const Arguments& arguments) {
  const OutputFormat format = output_format(arguments);
  const ContestSpec contest = contest_if_given(arguments).value_or(ContestSpec{});
  SimilarityOptions options{.progress = [](std::size_t done, std::size_t bots) {
    show_status(fmt::format("Asking bot {} of {}", done + 1, bots));
  }};
  options.positions =
      static_cast<int>(arguments.integer("--positions", 10, 10'000).value_or(options.positions));
  options.move_ms = arguments.integer("--move-ms", 1, kMostMs).value_or(options.move_ms);
  const auto limit = arguments.integer("--limit", 1, INT32_MAX)
                         .value_or(format == OutputFormat::table ? 20 : INT32_MAX);
  const auto database = read_results(arguments);
  if (const auto folder = arguments.text("--export")) {
    if (folder->empty()) throw InputError("--export needs a folder's name");
    note(fmt::format(
        "Wrote the sources of {} into {}.",
        counted(static_cast<std::int64_t>(export_sources(*database, contest, *folder)), "team"),
        *folder));
    return 0;
  }
  options.stop = stop_on_signals();
  const Similarity similarity = find_similar(*database, contest, options);
  show_status("");
  print_sheet(similarity_sheet(similarity, static_cast<std::size_t>(limit)), format);
  for (const std::string& warning : similarity.warnings) warn(warning);
  note(
      "These are leads, not proof: bots that follow the same starter or textbook agree too. Read "
      "the sources; --export DIR writes them out.");
  return 0;
}

}  // namespace

Command similar_command() {
  return {.name = "similar",
          .topic = Topic::organising,
          .summary = "List the entries that play most alike, as leads to copying",
          .parameters =
              Parameters{
                  {"--limit", "N", "Only the first N pairs (default: 20 in a table, else all)"},
                  {"--positions", "N", "How many to ask each bot, three times each (default: 200)"},
                  {"--move-ms", "N", "The time that bots are told they have (default: 20)"},
                  {"--export", "DIR",
                   "Instead write the sources out, a folder for each team, for JPlag or MOSS"}} +
              contest_options() + format_option(),
          .footer =
              "agreement is 0 for what two bots' strength explains, and near 100% if they make all "
              "the same mistakes.",
          .run = run_similar};
}

}  // namespace congkak::arena
