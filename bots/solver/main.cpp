// Plays perfectly wherever it can prove how, which under the standard rules is nearly everywhere.

#include <filesystem>
#include <fstream>

#include "bots/common/arguments.hpp"
#include "bots/solver/solver_bot.hpp"
#include "engine/rules/text.hpp"

namespace {

using namespace congkak;

constexpr std::string_view kStandardBook =
#include "book.inc"
    ;

search::Book read_book(std::string_view path) {
  if (path == "none") return search::Book();
  constexpr std::uintmax_t kLargest = 64U << 20U;
  std::error_code error;
  const auto size = std::filesystem::file_size(path, error);
  const std::string place = std::string(path) + ": ";
  if (error) throw ParseError(place + error.message());
  if (size > kLargest) throw ParseError(place + "a book is at most 64 MiB");
  std::string text(size, '\0');
  if (!std::ifstream(std::string(path), std::ios::binary).read(text.data(), std::ssize(text))) {
    throw ParseError(place + "it cannot be read");
  }
  try {
    return search::Book::parse(text);
  } catch (const ParseError& mistake) {
    throw ParseError(place + mistake.what());
  }
}

}  // namespace

int main(int argc, char** argv) {
  search::Book book = search::Book::parse(kStandardBook);
  int memory_mb = 16;
  const auto status = bots::read_arguments(
      {argv, argv + argc}, "solver", "A Congkak bot that plays what it can prove to be best.",
      {{"--book", "FILE", "a book from `congkak book`, or none (default: the one for standard)",
        [&](std::string_view path) { book = read_book(path); }},
       bots::number_flag("--memory-mb", "N MiB for what it has proved (default: 16)", memory_mb, 1,
                         4096)});
  if (status) return *status;
  bots::SolverBot bot(std::move(book), static_cast<std::size_t>(memory_mb) << 20U);
  return kit::run(bot, "solver", protocol::kMostTables);
}
