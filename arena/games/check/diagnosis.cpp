#include "arena/games/check/diagnosis.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "arena/common/words.hpp"
#include "arena/games/channel.hpp"
#include "arena/processes/sandbox/denial_hint.hpp"
#include "engine/rules/text.hpp"

namespace congkak::arena {
namespace {

bool mentions(std::string_view text, std::string_view part) {
  return lowercase(text).find(part) != std::string::npos;
}

struct Symptom {
  std::string_view in_errors;
  std::string_view advice;
};

constexpr std::string_view kCrlfAdvice =
    "The script has Windows line endings (CRLF); save it with LF.";
constexpr std::string_view kMissingAdvice =
    "Something that it needs was not found. Keep its files in one folder with a bot.yaml, and "
    "check "
    "that folder: the bot then runs in it, and may read all of it.";
constexpr std::string_view kMemoryAdvice =
    "It ran out of memory; use less, or ask the organiser for a higher memory_mb.";

constexpr std::array<Symptom, 13> kSymptoms{{
    {"\\r'", kCrlfAdvice},
    {"\r: ", kCrlfAdvice},
    {"no module named", kMissingAdvice},
    {"cannot find module", kMissingAdvice},
    {"could not find or load", kMissingAdvice},
    {"no such file", kMissingAdvice},
    {"not found", kMissingAdvice},
    {"memoryerror", kMemoryAdvice},
    {"bad_alloc", kMemoryAdvice},
    {"out of memory", kMemoryAdvice},
    {"memory allocation", kMemoryAdvice},
    {"unsupportedclassversion", "It was compiled by a newer Java than the one that runs it."},
    {"syntaxerror", "It has a syntax error, at the place that its own message names."},
}};

/// The line of standard error that best says what went wrong.
std::string_view main_error_line(std::string_view errors) {
  const auto lines = split(trim(errors), "\n");
  const auto found = std::find_if(lines.rbegin(), lines.rend(), [](std::string_view line) {
    return !line.starts_with("at ") &&
           (mentions(line, "error") || mentions(line, "exception") || mentions(line, "panicked"));
  });
  return found != lines.rend() ? *found : lines.back();
}

std::string why_hole_is_wrong(int hole, const State& state, std::optional<int> probe_answer) {
  // A bot that always names one hole tells nothing about how it counts.
  if (probe_answer == hole) probe_answer.reset();
  if (probe_answer == kProbeHole - 1) {
    return "Its holes are counted from 0. They count from 1: add 1 to an index into mine=.";
  }
  if (probe_answer == state.rules.holes + 1 - kProbeHole) {
    return "Its holes are counted from the wrong end. Hole 1 is the first number of mine=.";
  }
  if (hole == 0 || probe_answer == 0) {
    return "Its holes may be counted from 0, or it answers with a place in the list legal=. Holes "
           "count from 1: answer with one of the numbers in that list.";
  }
  if (hole > state.rules.holes) {
    return fmt::format("In either seat its own holes are 1 to {}.", state.rules.holes);
  }
  return "An empty hole cannot be chosen: answer with one of the numbers in legal=.";
}

}  // namespace

std::optional<Diagnosis> diagnose_ignored(std::string_view line, const Awaited& awaited) {
  const std::string problem = "it said " + in_quotes(line) + ", which is not a message";
  if (line.find('\0') != std::string_view::npos) {
    return Diagnosis{problem, "Its output seems to be UTF-16; write ASCII or UTF-8."};
  }
  const bool bare_answer =
      awaited.word == "move" && (parse_number(trim(line)) || mentions(line, "hole="));
  if (!mentions(line, awaited.word) && !bare_answer) return std::nullopt;
  return Diagnosis{
      problem, fmt::format("The answer is a line like '{}': the word first, in lower case, then "
                           "only key=value fields, with no spaces around = or in a value.",
                           awaited.example)};
}

std::optional<Diagnosis> diagnose_misdirected(std::string_view unfinished, std::string_view errors,
                                              const Awaited& awaited) {
  if (mentions(unfinished, awaited.word)) {
    return Diagnosis{"it wrote " + in_quotes(unfinished) + " with no newline after it",
                     "A message counts when its line ends: end each with \\n."};
  }
  const std::string_view last = split(trim(errors), "\n").back();
  if (const protocol::Line line(last); line.word() == awaited.word && line.well_formed()) {
    return Diagnosis{"it wrote " + in_quotes(last) + " to standard error",
                     "Answers go to standard output; standard error is for its own notes."};
  }
  return std::nullopt;
}

Diagnosis diagnose_slow(std::int64_t taken_ms, const Awaited& awaited) {
  return {fmt::format("it is too slow: '{}' came after {} ms, and {} ms are allowed", awaited.word,
                      with_commas(taken_ms), with_commas(awaited.allowed_ms)),
          awaited.word == "ready"
              ? "Load less before answering, or ask the organiser for a longer startup_ms."
              : "Read ms= in each request and stop thinking well before it. Do slow loading before "
                "'ready', which has an allowance of its own."};
}

Diagnosis diagnose_unflushed(const Awaited& awaited) {
  return {fmt::format("'{}' came only after its input was closed", awaited.word),
          "Its output is not flushed. Flush after each line: print(..., flush=True) in Python, "
          "std::endl in C++, fflush(stdout) in C, flush() in Java and Rust. If it does flush, it "
          "reads all its input before answering; read one line at a time."};
}

Diagnosis diagnose_silence(const Awaited& awaited) {
  return {
      fmt::format("no '{}' came within {} ms", awaited.word, with_commas(awaited.allowed_ms)),
      fmt::format("The answer is a line like '{}' on standard output. The bot may not know this "
                  "request, be stuck in a loop, be far too slow, or not flush its output.",
                  awaited.example)};
}

Diagnosis diagnose_flood() {
  return {
      fmt::format("it flooded its output: a line above {} KiB, or more than {} MiB for one request",
                  Channel::kLongestLine >> 10, Channel::kMostPerRequest >> 20),
      "Print less, and send debugging output to standard error."};
}

Diagnosis diagnose_closed_output() {
  return {"it closed its standard output", "Keep it open until 'quit': flush it, do not close it."};
}

Diagnosis diagnose_ending(const Ending& ending, std::string_view errors, const Launch& launch) {
  std::string problem = "it ended without answering (" + ending.detail + ")";
  switch (ending.kind) {
    case Ending::Kind::not_started: return {"it could not be started: " + ending.detail, ""};
    case Ending::Kind::memory:
      return {problem, fmt::format("Keep its memory below {} MiB.", launch.limits.memory_mb)};
    case Ending::Kind::processes:
      return {problem, fmt::format("Keep to {} processes and threads.", launch.limits.processes)};
    case Ending::Kind::scratch:
      return {problem, fmt::format("Keep its files below {} MiB.", launch.limits.scratch_mb)};
    default: break;
  }
  if (!trim(errors).empty()) problem += ", saying " + in_quotes(main_error_line(errors));
  for (const Symptom& symptom : kSymptoms) {
    if (mentions(errors, symptom.in_errors)) return {problem, std::string(symptom.advice)};
  }
  if (const std::string hint = denial_hint(errors); launch.confinement && !hint.empty()) {
    return {problem, hint};
  }
  if (ending.kind == Ending::Kind::exited && ending.code == 0) {
    return {problem,
            "A bot reads line after line in a loop, and ends only at 'quit', at the end "
            "of its input, or after 'end'."};
  }
  return {problem, "It crashed. To see where, run it by itself and type the arena's lines."};
}

Diagnosis diagnose_id(const protocol::Line& move, std::uint64_t id) {
  const auto given = move.find("id");
  return {given ? fmt::format("it answered request id={} with id {}", id, in_quotes(*given))
                : "its move has no id",
          fmt::format("The id is not repeated. Copy it from each request, and separate fields by "
                      "spaces alone, as in 'move id={} hole=1'.",
                      id)};
}

Diagnosis diagnose_hole(std::optional<std::string_view> hole, const protocol::Request& request,
                        std::optional<int> probe_answer) {
  const HoleSet legal = request.state.legal(request.seat);
  const auto number = parse_number(hole.value_or(""));
  if (!number) {
    return {hole ? "its hole is " + in_quotes(*hole) : "its move has no hole",
            fmt::format("A hole is a whole number from legal=, as in 'move id={} hole={}'.",
                        request.id, legal[0])};
  }
  std::string holes;
  for (const int one : legal) holes += fmt::format("{}{}", holes.empty() ? "" : ",", one);
  return {fmt::format("it chose hole {}, which is not in legal={}", *number, holes),
          why_hole_is_wrong(*number, request.state, probe_answer)};
}

}  // namespace congkak::arena
