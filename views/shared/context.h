#pragma once

#include <QObject>

#include <memory>

#include "core/load/load.h"
#include "core/present/scope.h"
#include "views/shared/navigator.h"

// What all views share. A view is given a Context, which is one open recording with its Navigator and its scope, and
// through that the Host, which is the window. The rest of this folder is the base of all pages (page.h), work off the
// UI thread (job.h), colours and fonts (theme.h), and small widgets (controls.h).
namespace jitlens::views {

class Context;

enum class KeepPlace : bool { No, Yes };

/// "v8.log", "v8.log and 2 more", "Pasted text"
QString request_title(const LoadRequest& request);

/// The window, as views know it. It lasts while recordings come and go.
class Host : public QObject {
  Q_OBJECT

 public:
  /// Null while nothing is open.
  Context* context() const { return context_; }
  void set_context(Context* context) { context_ = context; }

  /// Puts `text` on the clipboard, and says "Copied " and `what`.
  void copy(const QString& text, const QString& what);

  // Requests that any view may emit.

  /// Loads in the background, with progress and Cancel. What is open stays until that has worked.
  Q_SIGNAL void open(const jitlens::LoadRequest& request, jitlens::views::KeepPlace keep_place);
  /// Brings up the comparison page, which connects to this: `before` against what is open.
  Q_SIGNAL void compare_with(std::shared_ptr<const jitlens::Recording> before);
  /// One line of plain text, shown for a moment: "Copied".
  Q_SIGNAL void notify(const QString& message);
  /// One that stays until it is dismissed.
  Q_SIGNAL void warn(const QString& message);

  // What the window emits.

  /// context() is another one, or null. The old one is deleted right after this.
  Q_SIGNAL void context_changed();

 private:
  Context* context_ = nullptr;
};

/// One open Recording, and the state that its views share. It outlives them; a reload makes a new one, and new views.
class Context : public QObject {
  Q_OBJECT

 public:
  Context(Host& host, LoadRequest request, std::shared_ptr<const Recording> recording, present::Scope scope = {});

  Host& host() const { return host_; }
  const LoadRequest& request() const { return request_; }
  const Recording& recording() const { return *recording_; }
  const std::shared_ptr<const Recording>& shared_recording() const { return recording_; }
  Navigator& navigator() { return navigator_; }
  /// Does nothing for a place that has no position.
  void go_to_source(const Place& place);

  const present::Scope& scope() const { return scope_; }
  void set_scope(const present::Scope& scope);
  void set_time_range(std::optional<TimeRange> range);
  /// Gives up the time range and the thread.
  void show_whole_run();
  Q_SIGNAL void scope_changed();

  /// Reads the same inputs again and keeps the user's place.
  void reload();
  /// The same, with only that range or else the whole run, so that findings are drawn from it alone.
  void analyse_range(std::optional<TimeRange> range);

 private:
  Host& host_;
  LoadRequest request_;
  std::shared_ptr<const Recording> recording_;
  present::Scope scope_;
  Navigator navigator_;
};

}  // namespace jitlens::views
