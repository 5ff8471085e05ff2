#include "tests/bench/window/gestures.h"

#include <QApplication>
#include <QHeaderView>
#include <QLineEdit>
#include <QScrollBar>
#include <QTableView>
#include <QWindow>

#include "tests/bench/window/timing.h"
#include "tests/views/support/window_driver.h"
#include "views/list/table_model.h"

namespace jitlens::test {
namespace {

// Each hover waits for the pointer to rest.
constexpr int kHovers = 6;
// Less than a hand takes from one row to the next.
constexpr int kBetweenClicksMs = 80;

QPoint scattered(const QWidget& widget, int turn) {
  return {widget.width() * (20 + turn * 37 % 60) / 100, widget.height() * (5 + turn * 23 % 75) / 100};
}

void time_scrolling(const QString& name, QScrollBar& bar) {
  time_interaction({.name = name + ": scroll", .turns = 30},
                   [&](int) { bar.setValue((bar.value() + bar.pageStep() / 3 + 1) % (bar.maximum() + 1)); });
}

void close_cards(QWidget& beside) {
  QTest::keyClick(&beside, Qt::Key_Escape);
  move_mouse(*beside.window(), {1, 1});
}

}  // namespace

void time_typing(const QString& name, QLineEdit& field, const QString& text) {
  time_interaction({name, Target::Moment, static_cast<int>(text.size())},
                   [&](int turn) { field.setText(text.left(turn + 1)); });
  field.clear();
  settle();
}

void time_list(const QString& name, views::ListView& list, const Restore& restore) {
  QTableView& rows = list.rows();
  if (!rows.isVisible()) return;
  // Half a second after a click it repaints the row, which would count as the click's last frame.
  rows.setAutoScroll(false);
  const int lowest = rows.rowAt(rows.viewport()->height() - 1);
  const int in_view = lowest < 0 ? rows.model()->rowCount() : std::max(lowest - rows.rowAt(0), 1);
  const auto row_at = [&](int turn) {
    const int row = std::min(rows.rowAt(0) + turn % in_view, rows.model()->rowCount() - 1);
    return QPoint(rows.viewport()->width() - 20, rows.rowViewportPosition(row) + 5);
  };
  time_interaction({.name = name + ": hover", .prepare = restore},
                   [&](int turn) { move_mouse(*rows.viewport(), row_at(turn)); });
  const auto move_on = [&](int turn) {
    if (restore) restore(turn);
    QTest::qWait(kBetweenClicksMs);
  };
  time_interaction({.name = name + ": click", .turns = std::min(in_view, 20), .prepare = move_on}, [&](int turn) {
    if (!list.model().line(rows.rowAt(row_at(turn).y())).heading) click(*rows.viewport(), row_at(turn));
  });
  if (restore) restore(0);
  time_scrolling(name, *rows.verticalScrollBar());
  time_interaction({name + ": sort", Target::Moment, rows.model()->columnCount()},
                   [&](int column) { Q_EMIT rows.horizontalHeader()->sectionClicked(column); });
  time_typing(name + ": filter", find_visible<QLineEdit>(list), "e t1");
}

void time_text(const QString& name, views::TextView& view, const Restore& restore) {
  const auto next_mark = [&](int turn) {
    if (restore) restore(turn);
    close_cards(view);
    const std::vector<present::Mark>& marks = view.annotations().marks;
    const auto next = std::ranges::upper_bound(marks, view.caret() + 2, {}, &present::Mark::begin);
    view.go_to_byte(next != marks.end() ? next->begin
                                        : view.text().line_start((view.current_line() + 1) % view.text().line_count()));
  };
  const auto at_caret = [&] { return view.rect_of(view.caret(), view.caret()).center() + QPoint(3, 0); };
  time_interaction({.name = name + ": hover", .turns = kHovers, .prepare = next_mark},
                   [&](int) { move_mouse(*view.viewport(), at_caret()); });
  time_interaction({.name = name + ": click", .prepare = next_mark}, [&](int) { click(*view.viewport(), at_caret()); });
  if (restore) restore(0);
  time_scrolling(name, view.text().line_count() > 1 ? *view.verticalScrollBar() : *view.horizontalScrollBar());
  view.start_find();
  time_typing(name + ": find", find_visible<QLineEdit>(view), "ret");
  close_cards(view);
}

void time_drawing(const QString& name, QWidget& drawing, Qt::KeyboardModifiers zoom_keys, const Restore& restore) {
  const auto prepare = [&](int turn) {
    if (restore) restore(turn);
    close_cards(drawing);
  };
  const auto turn_wheel = [&](int turn, Qt::KeyboardModifiers keys) {
    const QPointF point = scattered(drawing, 0);
    QWheelEvent event(point, drawing.mapToGlobal(point), {}, {0, turn < 6 || turn >= 18 ? 120 : -120}, Qt::NoButton,
                      keys, Qt::NoScrollPhase, false);
    QApplication::sendEvent(&drawing, &event);
  };
  time_interaction({.name = name + ": hover", .turns = kHovers, .prepare = prepare},
                   [&](int turn) { move_mouse(drawing, scattered(drawing, turn)); });
  time_interaction({.name = name + ": click", .turns = 20, .prepare = prepare},
                   [&](int turn) { click(drawing, scattered(drawing, turn)); });
  prepare(0);
  time_interaction({.name = name + ": zoom", .turns = 24}, [&](int turn) { turn_wheel(turn, zoom_keys); });
  turn_wheel(0, zoom_keys);
  time_interaction({.name = name + ": pan", .turns = 24}, [&](int turn) { turn_wheel(turn, Qt::ShiftModifier); });
}

}  // namespace jitlens::test
