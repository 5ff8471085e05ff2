#include "app/window/main_window.h"

#include <QApplication>
#include <QDropEvent>
#include <QMimeData>
#include <QScreen>

#include <algorithm>
#include <utility>

#include "app/window/follower.h"
#include "app/window/go_to_box.h"
#include "app/window/input_watch.h"
#include "app/window/toolbar.h"
#include "core/io/file.h"
#include "core/present/lookup.h"
#include "core/present/profile/timeline.h"
#include "core/present/summary.h"
#include "views/compare/pages.h"
#include "views/shared/job.h"
#include "views/shared/stored_settings.h"
#include "views/shared/strings.h"
#include "views/source/file_lookup.h"
#include "views/start/start_page.h"

namespace jitlens::app {
namespace {

/// The widgets that Tab stops at: pane by pane, from left to right and then down. Qt's own order is that in which they
/// were made, and panes and pages are made whenever they are first needed.
QWidgetList in_reading_order(const QWidget& window) {
  QWidgetList children = window.findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
  children.removeIf(
      [](const QWidget* child) { return child->isWindow() || !child->isVisible() || !child->isEnabled(); });
  std::ranges::stable_sort(children, {}, &QWidget::y);
  for (auto row = children.begin(); row != children.end();) {
    const int middle = (*row)->geometry().center().y();
    const auto end =
        std::find_if(row + 1, children.end(), [middle](const QWidget* child) { return child->y() > middle; });
    std::ranges::stable_sort(std::exchange(row, end), end, {}, &QWidget::x);
  }
  QWidgetList stops;
  for (QWidget* child : children) {
    if ((child->focusPolicy() & Qt::TabFocus) != 0 && child->focusProxy() == nullptr) stops << child;
    stops << in_reading_order(*child);
  }
  return stops;
}

}  // namespace

void set_up_application() {
  QApplication::setOrganizationName("jitlens");
  QApplication::setApplicationName("jitlens");
  QApplication::setDesktopFileName("jitlens");
  // The platform that draws screenshots warns each time that it is asked to raise or to resize a window.
  static const QtMessageHandler usual =
      qInstallMessageHandler([](QtMsgType type, const QMessageLogContext& where, const QString& message) {
        if (!message.startsWith("This plugin does not support")) usual(type, where, message);
      });
  views::start_image_thread();
  views::theme();
  QApplication::setWindowIcon(QIcon(":/icons/jitlens.svg"));
}

MainWindow::MainWindow(Remember remember) : remember_(remember) {
  QVBoxLayout* column = views::tight_column(this);
  column->addWidget(new Toolbar(host_, actions_));
  auto* refused_settings = new Banner("settings");
  for (Banner* banner : {refused_settings, warning_, offer_, range_, other_runtime_}) column->addWidget(banner);
  column->addWidget(workspace_, 1);
  setAcceptDrops(true);
  resize(1440, 900);
  if (remember == Remember::Yes) {
    if (const Result<> usable = views::check_settings(); !usable) {
      refused_settings->show_message(
          present::Tone::Warning,
          views::to_qt(usable.error().message) + " They are left as they are, and what you set now is not saved.");
    }
    const settings::Layout layout = settings::layout();
    if (!restoreGeometry(layout.geometry)) resize(size().boundedTo(screen()->availableSize()));
    workspace_->set_widths(layout.widths);
  }

  start_page_ = new views::StartPage(host_);
  compare_page_ = views::make_compare_page(host_).release();
  workspace_->documents().adopt(start_page_);
  workspace_->documents().adopt(compare_page_);
  connect(&host_, &views::Host::open, this, [this](const LoadRequest& request, views::KeepPlace keep_place) {
    if (keep_place == views::KeepPlace::Yes && context_) return open_keeping_place(request);
    open(request);
  });
  connect(&host_, &views::Host::compare_with, actions_.compare, &QAction::trigger);
  connect(&host_, &views::Host::notify, toast_, &Toast::show_message);
  connect(&host_, &views::Host::warn, this,
          [this](const QString& message) { warning_->show_message(present::Tone::Bad, message); });
  connect_file_actions();
  connect_go_actions();
  connect_view_actions();
  show_start_page();
}

// Views refer to the context and the host, which are members and so would go before them.
MainWindow::~MainWindow() {
  go_to_.reset();
  workspace_->set_context(nullptr);
  while (auto* child = findChild<QWidget*>({}, Qt::FindDirectChildrenOnly)) delete child;
}

void MainWindow::open(const LoadRequest& request, const std::string& go_to) {
  start_loading(request, views::KeepPlace::No, [go_to](const Recording& recording) {
    return go_to.empty() ? Result<Place>(Place()) : present::find_place(recording, go_to);
  });
}

void MainWindow::open_keeping_place(const LoadRequest& request) {
  const auto was_piped = [&](const InputFile& input) {
    return input.file && (!input.file->is_regular() || input.file->path() == "-") &&
           std::ranges::count(request.paths, input.file->path()) > 0;
  };
  if (std::ranges::count(request.paths, "-") > 0 || std::ranges::any_of(context_->recording().inputs, was_piped)) {
    Q_EMIT host_.warn("This input came through a pipe, so it cannot be read again. Start jitlens anew.");
    return;
  }
  start_loading(request, views::KeepPlace::Yes,
                [before = context_->shared_recording(), place = context_->navigator().current()](
                    const Recording& after) { return present::same_place(*before, place, after); });
}

void MainWindow::start_loading(LoadRequest request, views::KeepPlace keep_place, Loader::ChoosePlace choose_place) {
  warning_->hide();
  if (remember_ == Remember::Yes) views::recall_lookup(request);
  loader_->start(request, std::move(choose_place), [this, request, keep_place](Result<Loader::Loaded> loaded) {
    if (!loaded) return Q_EMIT host_.warn(views::to_qt(loaded.error().message));
    show_recording(request, *std::move(loaded), keep_place);
  });
}

void MainWindow::show_recording(const LoadRequest& request, Loader::Loaded loaded, views::KeepPlace keep_place) {
  const bool keeping = keep_place == views::KeepPlace::Yes && context_;
  present::Scope scope = keeping ? context_->scope() : present::Scope();
  // A recording that grows keeps its times.
  if (!follower_ || request.paths != context_->request().paths ||
      request.options.range != context_->request().options.range)
    scope.time.reset();
  scope.thread = {};
  Documents& documents = workspace_->documents();
  const std::string_view list = keeping ? workspace_->lists()->current_name() : "";
  const QString filter = list.empty() ? QString() : workspace_->lists()->current_list()->filter();
  const std::string_view front = keeping ? documents.current_page()->key() : "";

  // Writing the settings waits for the disk.
  if (remember_ == Remember::Yes) views::run_in_background([request] { settings::add_recent(request); });
  std::unique_ptr<views::Context> replaced =
      replace_context(std::make_unique<views::Context>(host_, request, std::move(loaded.recording), scope));
  views::Navigator& navigator = context_->navigator();
  views::Page* const front_page = documents.page_with_key(front);
  navigator.go({});
  navigator.go_in(front_page, loaded.place.value_or(Place()));
  if (front_page == nullptr && !is_somewhere(navigator.current())) documents.show_opening_page();
  workspace_->lists()->show_list(list);
  if (!filter.isEmpty() && workspace_->lists()->current_name() == list) {
    workspace_->lists()->current_list()->set_filter(filter);
  }
  if (is_somewhere(navigator.current())) {
    documents.current_page()->setFocus();
  } else {
    workspace_->lists()->setFocus();
  }
  watch_inputs();
  offer_what_helps();
  offer_other_runtime();
  if (!loaded.place) Q_EMIT host_.warn(views::to_qt(loaded.place.error().message));
  // Last, since a page that hears of it may bring itself to the front.
  announce_context(std::move(replaced));
}

std::unique_ptr<views::Context> MainWindow::replace_context(std::unique_ptr<views::Context> context) {
  Documents& documents = workspace_->documents();
  go_to_.reset();
  watch_.reset();
  follower_.reset();
  offer_->hide();
  range_->hide();
  other_runtime_->hide();
  delete std::exchange(problems_page_, nullptr);
  documents.put_away(start_page_);
  std::swap(context_, context);
  host_.set_context(context_.get());
  workspace_->set_context(context_.get());
  setWindowTitle(context_ ? views::request_title(context_->request()).replace("[*]", "[*][*]") + " – jitlens"
                          : "jitlens");
  return context;
}

void MainWindow::announce_context(std::unique_ptr<views::Context> replaced) {
  Q_EMIT host_.context_changed();
  if (!replaced) return;
  // Freeing a large recording takes longer than a frame.
  std::shared_ptr<const Recording> recording = replaced->shared_recording();
  replaced.reset();
  views::run_in_background([last = std::move(recording)]() mutable { last.reset(); });
}

void MainWindow::show_start_page() {
  loader_->cancel();
  std::unique_ptr<views::Context> replaced = replace_context(nullptr);
  Documents& documents = workspace_->documents();
  documents.put_away(compare_page_);
  start_page_->set_recent(remember_ == Remember::Yes ? settings::recent() : QList<QStringList>());
  documents.show_start(start_page_);
  start_page_->setFocus();
  announce_context(std::move(replaced));
}

void MainWindow::watch_inputs() {
  if (context_->recording().ending.kind == RunEnding::Kind::Unfinished) {
    follower_ = std::make_unique<Follower>(*context_, [this](Loader::Loaded loaded) {
      show_recording(LoadRequest(context_->request()), std::move(loaded), views::KeepPlace::Yes);
    });
    return;
  }
  watch_ = std::make_unique<InputWatch>(context_->shared_recording(), [this](const InputWatch::Change& change) {
    if (change.deleted) {
      offer_->show_message(present::Tone::Info, change.name + " was deleted. You are looking at what it held before.");
    } else {
      offer_->show_message(present::Tone::Info, change.name + " has changed on disk since it was opened.", "Reload",
                           [this] { context_->reload(); });
    }
  });
}

void MainWindow::offer_what_helps() {
  if (const std::optional<TimeRange> range = context_->recording().range) {
    range_->show_message(present::Tone::Info, views::to_qt("Only " + present::range_text(*range) + " is analysed."),
                         "Show the whole run", [this] { context_->analyse_range({}); });
  }
  const std::vector<Problem>& problems = context_->recording().problems.all();
  if (const auto lost = std::ranges::find(problems, Remedy::LocateFiles, &Problem::remedy); lost != problems.end()) {
    offer_->show_message(present::Tone::Info, views::to_qt(present::problem_text(*lost)), "Say where…",
                         [this] { actions_.lookup->trigger(); });
  }
}

void MainWindow::offer_other_runtime() {
  if (!context_->recording().other_runtime) return;
  LoadRequest other = context_->request();
  other.runtime = context_->recording().other_runtime->runtime;
  const QString language = views::to_qt(language_of(other.runtime));
  other_runtime_->show_message(present::Tone::Info,
                               language + " ran in this recording too. One runtime is shown at a time.",
                               "Show " + language, [this, other] { open(other); });
}

void MainWindow::open_data(const QMimeData& offered) {
  LoadRequest request;
  for (const QUrl& url : offered.urls()) {
    if (url.isLocalFile()) request.paths.push_back(views::to_path(url.toLocalFile()));
  }
  if (request.paths.empty()) {
    if (offered.text().trimmed().isEmpty()) return toast_->show_message("There is no text or file to open");
    request.texts.push_back({.name = "Pasted text", .text = offered.text().toStdString()});
  }
  open(request);
}

bool MainWindow::event(QEvent* event) {
  if (event->type() == QEvent::ThemeChange && views::theme().follows_system()) views::theme().follow_system();
  return QWidget::event(event);
}

bool MainWindow::focusNextPrevChild(bool next) {
  const QWidgetList stops = in_reading_order(*this);
  const qsizetype current = stops.indexOf(focusWidget());
  if (current < 0) return QWidget::focusNextPrevChild(next);
  stops[(current + (next ? 1 : stops.size() - 1)) % stops.size()]->setFocus(next ? Qt::TabFocusReason
                                                                                 : Qt::BacktabFocusReason);
  return true;
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  // Text dragged from a card of this window is no log.
  if (event->source() != nullptr || (!event->mimeData()->hasUrls() && !event->mimeData()->hasText())) return;
  event->setDropAction(Qt::CopyAction);
  event->accept();
}

void MainWindow::dropEvent(QDropEvent* event) {
  open_data(*event->mimeData());
  event->setDropAction(Qt::CopyAction);
  event->accept();
}

void MainWindow::mousePressEvent(QMouseEvent* event) {
  if (event->button() == Qt::BackButton) actions_.back->trigger();
  if (event->button() == Qt::ForwardButton) actions_.forward->trigger();
}

void MainWindow::closeEvent(QCloseEvent* /*event*/) {
  loader_->cancel();
  if (remember_ == Remember::Yes) settings::set_layout({.geometry = saveGeometry(), .widths = workspace_->widths()});
}

}  // namespace jitlens::app
