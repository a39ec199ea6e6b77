#include "arena/machines/game_report.hpp"

#include <algorithm>

#include "arena/common/errors.hpp"

namespace congkak::arena {

message::GameReport report_of(GameRecord game) {
  message::GameReport report{.key = game.outcome.key,
                             .faults = std::move(game.faults),
                             .fingerprint = game.outcome.fingerprint,
                             .took_us = game.took.count()};
  const bool has_infos = !std::ranges::all_of(game.answers, &std::string::empty, &Answer::info);
  for (Answer& answer : game.answers) {
    report.holes += static_cast<char>(answer.hole);
    report.answer_us.push_back(answer.took.count());
    if (has_infos) report.infos.push_back(std::move(answer.info));
  }
  return report;
}

GameRecord replay_report(GameSetup setup, message::GameReport report) {
  const auto require = [](bool holds, const char* what) {
    if (!holds)
      throw Failure(std::string("it sent the record of a game that cannot be true: ") + what);
  };
  const auto time_of = [](std::int64_t us) {
    return std::chrono::microseconds(std::clamp<std::int64_t>(us, 0, 1000 * kMostMs));
  };
  const std::size_t answers = report.holes.size();
  require(report.key == setup.key, "it is another game");
  require(report.answer_us.size() == answers &&
              (report.infos.empty() || report.infos.size() == answers),
          "it does not have one time for each answer");

  Referee referee(std::move(setup));
  for (std::size_t next = 0; next < answers;) {
    require(!referee.over(), "it has answers after its end");
    PerSeat<std::optional<Reply>> replies;
    for (const Seat seat : kSeats) {
      if (!referee.awaits(seat)) continue;
      const int hole = next < answers ? static_cast<unsigned char>(report.holes[next]) : 0;
      require(referee.request_for(seat).state.legal(seat).contains(hole), "it has an illegal move");
      replies[seat] = Answer{hole, time_of(report.answer_us[next]),
                             report.infos.empty() ? "" : std::move(report.infos[next])};
      ++next;
    }
    referee.accept(std::move(replies));
  }

  require(referee.over() != (report.faults.south || report.faults.north),
          "it must end either on the board or by a fault");
  if (!referee.over()) {
    PerSeat<std::optional<Reply>> replies;
    for (const Seat seat : kSeats) {
      if (!report.faults[seat]) continue;
      const Reason reason = report.faults[seat]->reason;
      require(is_fault(reason) && static_cast<int>(reason) < kReasonCount,
              "its fault is of no known kind");
      replies[seat] = std::move(*report.faults[seat]);
    }
    referee.accept(std::move(replies));
  }
  GameRecord game = referee.take_record();
  require(game.outcome.fingerprint == report.fingerprint, "its moves lead elsewhere");
  game.took = time_of(report.took_us);
  return game;
}

}  // namespace congkak::arena
