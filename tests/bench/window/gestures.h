#pragma once

#include <QLineEdit>
#include <QString>

#include <functional>

#include "views/list/list_view.h"
#include "views/text/text_view.h"

// Each times what a user does in one kind of widget. `restore` brings the widget back after a click led elsewhere.
namespace jitlens::test {

using Restore = std::function<void(int turn)>;

void time_list(const QString& name, views::ListView& list, const Restore& restore = {});
void time_text(const QString& name, views::TextView& view, const Restore& restore = {});
/// A graph, a flame graph or a timeline, which the wheel zooms while those keys are held.
void time_drawing(const QString& name, QWidget& drawing, Qt::KeyboardModifiers zoom_keys, const Restore& restore = {});
/// One turn for each letter.
void time_typing(const QString& name, QLineEdit& field, const QString& text);

}  // namespace jitlens::test
