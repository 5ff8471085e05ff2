#pragma once

#include <QWidget>

#include <functional>
#include <memory>
#include <string>

#include "app/window/actions.h"
#include "app/window/loader.h"
#include "app/window/messages.h"
#include "app/window/workspace.h"
#include "views/shared/context.h"

class QMimeData;

namespace jitlens::views {
class StartPage;
}  // namespace jitlens::views

// The window around the views. MainWindow has the Loader read a recording, and hands it to the Workspace: ListTabs on
// the left, Documents in the middle and the DetailsPane on the right. Actions holds every menu entry and key.
namespace jitlens::app {

class Follower;
class GoToBox;
class InputWatch;

/// Opens recordings, and connects the toolbar's actions to the panes.
class MainWindow : public QWidget {
 public:
  /// Whether the layout, the theme and the recent files are those of the settings, and are saved there.
  enum class Remember : bool { No, Yes };

  explicit MainWindow(Remember remember);
  ~MainWindow() override;

  /// `go_to` is as for --goto. A failure of either goes to Host::warn.
  void open(const LoadRequest& request, const std::string& go_to = {});
  views::Host& host() { return host_; }
  Workspace& workspace() const { return *workspace_; }

 protected:
  bool event(QEvent* event) override;
  bool focusNextPrevChild(bool next) override;
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;

 private:
  // In main_window.cpp.
  void open_keeping_place(const LoadRequest& request);
  void start_loading(LoadRequest request, views::KeepPlace keep_place, Loader::ChoosePlace choose_place);
  void show_recording(const LoadRequest& request, Loader::Loaded loaded, views::KeepPlace keep_place);
  void show_start_page();
  /// Returns the one before it, whose views are gone.
  std::unique_ptr<views::Context> replace_context(std::unique_ptr<views::Context> context);
  void announce_context(std::unique_ptr<views::Context> replaced);
  void watch_inputs();
  void offer_what_helps();
  void offer_other_runtime();
  void open_data(const QMimeData& offered);

  // In main_window_actions.cpp.
  void connect_file_actions();
  void connect_go_actions();
  void connect_view_actions();
  void ask_for_inputs(bool folder);
  void fill_recent_menu();
  void bring_up(views::Page*& page, const std::function<std::unique_ptr<views::Page>()>& make);

  Remember remember_;
  views::Host host_;
  Actions actions_{*this};
  std::unique_ptr<views::Context> context_;
  std::unique_ptr<InputWatch> watch_;
  std::unique_ptr<Follower> follower_;
  std::unique_ptr<GoToBox> go_to_;

  Workspace* workspace_ = new Workspace;
  Banner* warning_ = new Banner("warning");
  Banner* offer_ = new Banner("offer");
  Banner* range_ = new Banner("range");
  Banner* other_runtime_ = new Banner("other runtime");
  Loader* loader_ = new Loader(this);
  Toast* toast_ = new Toast(this);
  views::StartPage* start_page_ = nullptr;
  views::Page* record_page_ = nullptr;
  views::Page* compare_page_ = nullptr;
  views::Page* help_page_ = nullptr;
  views::Page* problems_page_ = nullptr;
};

/// Names the application for its settings and the desktop, and gives it its look. Call it before making a window.
void set_up_application();

}  // namespace jitlens::app
