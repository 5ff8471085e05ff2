#pragma once

#include <QSplitter>
#include <QWidget>

#include "app/window/details_pane.h"
#include "app/window/documents.h"
#include "app/window/list_tabs.h"
#include "app/window/settings.h"

namespace jitlens::app {

/// Lists on the left, documents in the middle, details on the right, and the timeline under them.
class Workspace : public QWidget {
 public:
  struct Panes {
    bool lists = true;
    bool details = true;
    bool timeline = true;
  };

  Workspace();

  /// Deletes the views of the last recording and makes those of this one. With null, only the documents are left.
  void set_context(views::Context* context);

  Documents& documents() const { return *documents_; }
  /// These two are null while nothing is open.
  ListTabs* lists() const { return lists_; }
  DetailsPane* details() const { return details_; }

  void show_panes(Panes panes);
  settings::PaneWidths widths() const { return widths_; }
  void set_widths(settings::PaneWidths widths);
  /// Moves the keyboard's focus to the next pane or the previous one.
  void step_focus(int by);

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  void apply_widths();

  QSplitter* splitter_;
  Documents* documents_;
  ListTabs* lists_ = nullptr;
  DetailsPane* details_ = nullptr;
  QWidget* timeline_ = nullptr;
  Panes panes_;
  double side_share_ = 0;
  bool dragged_ = false;
  settings::PaneWidths widths_;
};

}  // namespace jitlens::app
