#include "arena/submission/intake.hpp"

#include <algorithm>
#include <array>

#include "arena/base/place.hpp"
#include "arena/base/signals.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/check/check.hpp"
#include "arena/store/submissions.hpp"
#include "arena/submission/build.hpp"
#include "arena/submission/recipe.hpp"
#include "arena/submission/sources.hpp"
#include "arena/submission/workshop.hpp"

namespace congkak::arena {
namespace {

/// Whether the organiser's commands lead into the folder, so that it is no mere wrapping.
bool mentions_folder(const Handin& handin, const std::string& folder) {
  const auto mentions = [&](std::string_view text) {
    return std::ranges::any_of(split(text, " =:"), [&](std::string_view word) {
      if (word.starts_with("./")) word.remove_prefix(2);
      return word.starts_with(folder + "/");
    });
  };
  const auto class_path = std::ranges::find(handin.command, "-cp");
  const bool is_class_path = handin.command.end() - class_path > 1 && class_path[1] == folder;
  return is_class_path || std::ranges::any_of(handin.command, mentions) ||
         std::ranges::any_of(handin.build, mentions);
}

Bundle unwrapped(const Handin& handin, const IntakeOptions& options) {
  Bundle bundle = read_source(handin.path, options.size, options.arena_files);
  // Course websites give each student a folder, with the upload in it.
  if (fs::is_directory(handin.path) && bundle.files().size() == 1) {
    const auto& [name, file] = *bundle.files().begin();
    if (is_archive(name) && !file.is_link)
      bundle = read_archive(handin.path + "/" + name, options.size);
  }
  while (!bundle.top_folder().empty() && !mentions_folder(handin, bundle.top_folder())) {
    bundle.strip_top_folder();
  }
  return bundle;
}

BotFile recipe_of(const Handin& handin, const Bundle& bundle, const std::string& folder) {
  BotFile recipe;
  if (!fs::is_directory(handin.path) && !is_archive(handin.path)) {
    recipe = recipe_for_file(bundle.files().begin()->first);
    if (!handin.among_many && !handin.command.empty()) recipe.build.clear();
  } else if (const auto file = find_bot_file(folder)) {
    recipe = load_bot_file(*file);
  }
  if (handin.among_many && !recipe.command.empty()) return recipe;
  if (!handin.command.empty()) recipe.command = handin.command;
  if (!handin.build.empty()) recipe.build = handin.build;
  if (recipe.command.empty()) {
    throw InputError(
        "it does not say how to start the bot; put a bot.yaml at its top with a line such as "
        "'command: python3 bot.py', or give --command");
  }
  return recipe;
}

/// Of what was handed in, and not of what the build makes, which may differ each time.
std::string hash_of(const Bundle& bundle, const BotFile& recipe) {
  Sha256 hash;
  hash.add_field(join_command(recipe.command));
  hash.add_field(join_command(recipe.build));
  hash.add_field(std::to_string(recipe.env.size()));
  for (const auto& [name, value] : recipe.env) {
    hash.add_field(name);
    hash.add_field(value);
  }
  bundle.add_to(hash);
  return to_hex(hash.finish());
}

}  // namespace

std::string_view to_string(Receipt::Status status) {
  constexpr std::array<std::string_view, 3> kNames{"accepted", "unchanged", "refused"};
  return kNames[static_cast<std::size_t>(status)];
}

Intake::Intake(const Database& database, const Sandbox& sandbox, IntakeOptions options)
    : database_(database),
      sandbox_(sandbox),
      options_(std::move(options)),
      submissions_(submissions_folder(database.path())) {}

std::string Intake::built(const BotFile& recipe, const Workshop& workshop) const {
  if (recipe.build.empty()) return workshop.unpacked();
  const BundleLimits room{.mebibytes = options_.size.mebibytes + 1024, .files = 20'000};
  build_entry(
      {.command = recipe.build, .dir = workshop.unpacked(), .owns_dir = true, .env = recipe.env},
      sandbox_, room.mebibytes, options_.build_time);
  // What a build leaves is as little to be trusted as what was handed in.
  at_place("after the build",
           [&] { read_source(workshop.unpacked(), room).write_to(workshop.built()); });
  return workshop.built();
}

std::vector<std::string> Intake::check(const BotFile& recipe, const std::string& folder) const {
  const Program program{
      .command = recipe.command, .dir = folder, .owns_dir = true, .env = recipe.env};
  const CheckReport report =
      check_bot(sandbox_.admit(locate(program), options_.limits), options_.time);
  constexpr std::size_t kLinesShown = 20;
  if (!report.passed()) throw Refusal(report.summary(), report.last_exchange(kLinesShown));
  std::vector<std::string> warnings;
  for (const CheckItem& item : report.items) {
    if (item.status == CheckItem::Status::warning) warnings.push_back(printable(item.problem));
  }
  return warnings;
}

void Intake::accept(const Handin& handin, Receipt& receipt) const {
  if (!handin.objection.empty()) throw InputError(handin.objection);
  const Bundle bundle = unwrapped(handin, options_);
  const Workshop workshop(submissions_);
  bundle.write_to(workshop.unpacked());
  const BotFile recipe = recipe_of(handin, bundle, workshop.unpacked());
  if (handin.name.empty() && !recipe.name.empty()) receipt.name = recipe.name;
  if (const auto problem = bot_name_problem(receipt.name)) throw InputError(*problem);

  const std::string hash = hash_of(bundle, recipe);
  std::vector<std::string> twins = submitters_of(database_, hash);
  const bool is_known = std::erase(twins, receipt.name) > 0;
  if (!fs::exists(workshop.kept(hash))) {
    const std::string folder = built(recipe, workshop);
    receipt.remarks = check(recipe, folder);
    workshop.keep(folder, hash);
  } else if (!is_known) {
    receipt.remarks = check(recipe, workshop.kept(hash));
  }

  const bool is_latest = latest_hash(database_, receipt.name) == hash;
  receipt.version = record_acceptance(database_, fs::absolute(handin.path),
                                      {.name = receipt.name,
                                       .hash = hash,
                                       .command = recipe.command,
                                       .env = recipe.env,
                                       .folder = hash});
  receipt.status = is_latest ? Receipt::Status::unchanged : Receipt::Status::accepted;
  if (!twins.empty())
    receipt.remarks.push_back("its content is the same as that of " + listed(twins));
  if (receipt.version->retired)
    receipt.remarks.emplace_back("it is retired; `congkak retire --undo` brings it back");
}

Receipt Intake::take(const Handin& handin) const {
  Receipt receipt{.name = handin.name.empty() ? name_of_source(handin.path) : handin.name};
  try {
    accept(handin, receipt);
  } catch (const InputError& error) {
    if (interrupted()) throw Interrupted();
    receipt.name = printable(receipt.name);
    receipt.reason = printable(without_workshop(error.what(), submissions_));
    if (const auto* refusal = dynamic_cast<const Refusal*>(&error)) {
      receipt.details = printable_lines(without_workshop(refusal->details, submissions_));
    }
    record_refusal(database_, fs::absolute(handin.path), receipt.name, receipt.reason);
  }
  return receipt;
}

}  // namespace congkak::arena
