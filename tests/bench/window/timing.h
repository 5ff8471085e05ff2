#pragma once

#include <QRegularExpression>
#include <QString>

#include <functional>

namespace jitlens::test {

/// What an interaction may take, in milliseconds.
enum class Target { None = 0, Frame = 16, Moment = 100, Start = 300 };

struct Interaction {
  QString name;
  Target target = Target::Frame;
  int turns = 12;
  std::function<void(int turn)> prepare;  ///< Before each turn, untimed.
  QString after_reading;                  ///< The name of a second row, for the time since the first job ended.
};

/// Interactions whose names do not match are left out.
void time_only(const QRegularExpression& names);
bool is_timed(const QString& name);

/// Prints a row of Markdown: the median and the worst time from the start of `act` to the last frame that it leads to,
/// and the most that the UI thread worked for any one frame. A turn that paints nothing is not counted.
void time_interaction(const Interaction& interaction, const std::function<void(int turn)>& act);
/// The same row for work that has no frames.
void time_work(const Interaction& interaction, const std::function<void()>& work);

void print_table_head(const QString& title);

}  // namespace jitlens::test
