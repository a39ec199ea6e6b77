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

/// Words of an error message, in lower case, and what they usually mean.
struct Symptom {
  std::vector<std::string_view> in_errors;
  std::string_view advice;
  bool is_sure = true;
};

/// The first that fits is used.
std::vector<Symptom> known_symptoms() {
  return {
      {{"\\r'", "\r: "}, "The script has Windows line endings (CRLF); save it with LF."},
      {{"memoryerror", "bad_alloc", "out of memory", "memory allocation"},
       "It ran out of memory; use less, or ask the organiser for a higher memory_mb."},
      {{"unsupportedclassversion"}, "It was compiled by a newer Java than the one that runs it."},
      {{"indentationerror", "taberror"},
       "A line is indented wrongly. The lines of one block must start with the same spaces."},
      {{"syntaxerror"}, "It has a syntax error, at the place that its own message names."},
      {{"nameerror", "referenceerror", "unboundlocalerror"},
       "It uses a name that has no value at that point. Check the spelling, and that the name is "
       "set or imported first."},
      {{"'nonetype'", "not nonetype"},
       "A value is None, which is what a function gives when it ends without 'return'. Check that "
       "each way through your functions returns a value."},
      {{"recursionerror", "stackoverflowerror", "maximum call stack", "overflowed its stack"},
       "A function calls itself without end. Stop at a certain depth, and when the game is over."},
      {{"is an empty sequence", "argument is empty", "from an empty sequence"},
       "It chose from an empty list. When it looks ahead, a finished game has no legal holes."},
      {{"invalid literal for int", "numberformatexception", "parseinterror", "what():  stoi"},
       "It took a word for a number. Not every field is one: phase= is a word, and so is next=, "
       "which comes only in a race.",
       false},
      {{"no module named", "cannot find module", "could not find or load", "no such file",
        "not found"},
       "A file or program that it needs was not found. Check the name, and keep the file in the "
       "bot's own folder."},
  };
}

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
  if (probe_answer == probe_hole(state.rules) - 1) {
    return "Its holes are counted from 0. They count from 1: add 1 to an index into mine=.";
  }
  if (probe_answer == state.rules.holes + 1 - probe_hole(state.rules)) {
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
              : "Look less far ahead, or stop thinking well before the ms= of the request. Do slow "
                "loading before 'ready', which has an allowance of its own.",
          true};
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
      fmt::format("The bot may be stuck in a loop, or look far too many steps ahead. If not, it "
                  "must print a line like '{}' on standard output, and flush it.",
                  awaited.example)};
}

Diagnosis diagnose_flood() {
  return {
      fmt::format("it flooded its output: a line above {} KiB, or more than {} MiB for one request",
                  Channel::kLongestLine >> 10, Channel::kMostPerRequest >> 20),
      "Print less, and send debugging output to standard error.", true};
}

Diagnosis diagnose_closed_output() {
  return {"it closed its standard output", "Keep it open until 'quit': flush it, do not close it."};
}

Diagnosis diagnose_ending(const Ending& ending, std::string_view errors, const Launch& launch) {
  std::string problem = "it ended without answering (" + ending.detail + ")";
  switch (ending.kind) {
    case Ending::Kind::not_started: return {"it could not be started: " + ending.detail, ""};
    case Ending::Kind::memory:
      return {problem, fmt::format("Keep its memory below {} MiB.", launch.limits.memory_mb), true};
    case Ending::Kind::processes:
      return {problem, fmt::format("Keep to {} processes and threads.", launch.limits.processes),
              true};
    case Ending::Kind::scratch:
      return {problem, fmt::format("Keep its files below {} MiB.", launch.limits.scratch_mb), true};
    default: break;
  }
  if (!trim(errors).empty()) problem += ", saying " + in_quotes(main_error_line(errors));
  if (const std::string hint = denial_hint(errors, launch); !hint.empty())
    return {problem, hint, true};
  for (const Symptom& symptom : known_symptoms()) {
    if (std::ranges::any_of(symptom.in_errors, [&](auto words) { return mentions(errors, words); }))
      return {problem, std::string(symptom.advice), symptom.is_sure};
  }
  if (ending.kind == Ending::Kind::exited && ending.code == 0) {
    return {problem,
            "A bot reads line after line in a loop, and ends only at 'quit', at the end "
            "of its input, or after 'end'."};
  }
  return {problem, trim(errors).empty()
                       ? "It crashed without a message. To find the place, print notes to standard "
                         "error: the last one shows how far it got."
                       : "It crashed. What it printed last is the best clue to the place."};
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
  if (hole == "None" || hole == "undefined" || hole == "null") {
    return {"its hole is " + in_quotes(*hole),
            "The function that chooses the hole gave nothing back. A 'return' is probably missing: "
            "check that each way through the function returns a legal hole.",
            true};
  }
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
