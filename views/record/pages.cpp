#include "views/record/pages.h"

#include "core/base/unicode.h"
#include "core/record/folder.h"
#include "core/record/hotspot_blanking.h"
#include "core/record/shell_words.h"
#include "views/record/output_view.h"
#include "views/record/record_form.h"
#include "views/record/recorder.h"
#include "views/shared/controls.h"
#include "views/shared/stored_settings.h"
#include "views/shared/strings.h"

namespace jitlens::views {
namespace {

constexpr const char* kLastRecordingKey = "record/last";

record::Provenance as_recorded(record::Provenance what) {
  what.request = record::blanked(std::move(what.request));
  return what;
}

class RecordPage : public Page {
 public:
  explicit RecordPage(Host& host);

 private:
  void lay_out();
  void follow_context();
  /// Whether the form asks for another run of the open recording's program.
  bool is_again() const;
  QString again_hint() const;
  void start();
  void finish(const std::filesystem::path& folder, const QString& how);
  void step_window();
  void open_growing();
  QString running_status() const;
  void show_state();

  Host& host_;
  Recorder* recorder_ = new Recorder(this);
  RecordForm* form_ = new RecordForm;
  QPushButton* record_ = primary_button("circle-dot", "Record");
  QPushButton* stop_ = push_button("square", "Stop");
  QPushButton* window_ = push_button("clock", "Start sampling");
  QPushButton* look_ = push_button("folder-open", "Look now");
  QLabel* status_ = wrapped_label({}, "muted");
  OutputView* output_ = new OutputView;
  std::optional<record::Provenance> open_provenance_;
  /// From the end of a "Record again" until its folder is open.
  std::shared_ptr<const Recording> before_;
  std::filesystem::path awaited_;
};

RecordPage::RecordPage(Host& host) : Page("record", "Record", "circle-dot"), host_(host) {
  lay_out();
  connect(form_, &RecordForm::changed, this, &RecordPage::show_state);
  connect(form_, &RecordForm::submitted, this, &RecordPage::start);
  connect(form_, &RecordForm::copy_clicked, this,
          [this](const QString& line) { host_.copy(line, "the command line"); });
  connect(record_, &QPushButton::clicked, this, &RecordPage::start);
  connect(stop_, &QPushButton::clicked, this, [this] {
    recorder_->stop();
    show_state();
  });
  connect(window_, &QPushButton::clicked, this, &RecordPage::step_window);
  connect(look_, &QPushButton::clicked, this, &RecordPage::open_growing);
  connect(recorder_, &Recorder::progressed, this, &RecordPage::show_state);
  connect(recorder_, &Recorder::printed, output_, &OutputView::add);
  connect(recorder_, &Recorder::ended, this, &RecordPage::finish);
  connect(&host, &Host::context_changed, this, &RecordPage::follow_context);
  if (const auto last = record::parse_provenance(stored_setting(kLastRecordingKey).toString().toStdString()))
    form_->set_value(*last);
  follow_context();
}

void RecordPage::lay_out() {
  auto* const top = padded<QVBoxLayout>(nullptr, {20, 16, 20, 14}, 12);
  top->addWidget(plain_label("Record a program", "title"));
  top->addWidget(
      wrapped_label("Runs Node, Deno, Chromium or Java with its logs on, and opens them when it ends.", "muted"));
  top->addWidget(form_);
  auto* const actions = new QHBoxLayout;
  add_widgets(*actions, {{record_}, {window_}, {look_}, {stop_}, {status_, 1}});
  top->addLayout(actions);
  stop_->setObjectName("stop");
  window_->setObjectName("window");
  look_->setObjectName("look");
  look_->setToolTip("Opens the recording, and follows it while it grows");
  status_->setObjectName("status");
  // A long path must not widen the page.
  status_->setMinimumWidth(1);
  status_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  output_->setPlaceholderText("What the program prints appears here.");

  QVBoxLayout* const column = tight_column(this);
  column->addLayout(top);
  QHBoxLayout* const bar = add_bar(*column);
  bar->setContentsMargins(20, 4, 20, 6);
  bar->addWidget(plain_label("Output", "heading"));
  column->addWidget(output_, 1);
  setFocusProxy(form_);
}

void RecordPage::follow_context() {
  const Context* const context = host_.context();
  const bool has_one_input = context != nullptr && context->request().paths.size() == 1;
  const std::filesystem::path folder = has_one_input ? context->request().paths.front() : "";
  const auto previous = std::exchange(open_provenance_, has_one_input ? record::read_provenance(folder) : std::nullopt);
  // The form may hold the same command with the values that the recording has blanked.
  if (open_provenance_ && open_provenance_ != previous && !recorder_->running() &&
      form_->value().map(as_recorded) != *open_provenance_) {
    form_->set_value(*open_provenance_);
  }
  show_state();
  if (const auto before = std::exchange(before_, nullptr); before && folder == awaited_) {
    // Once the window has finished putting the user back in their place.
    QTimer::singleShot(0, this, [this, before, busy = std::make_shared<Busy>()] { Q_EMIT host_.compare_with(before); });
  }
}

bool RecordPage::is_again() const {
  const Result<record::Provenance> what = form_->value();
  return what && open_provenance_ && record::is_same_program(as_recorded(*what), as_recorded(*open_provenance_));
}

QString RecordPage::again_hint() const {
  std::error_code error;
  const std::filesystem::path parent = host_.context()->request().paths.front() / "..";
  if (std::filesystem::equivalent(parent, record::recordings_folder(), error))
    return "Keeps your place, and shows what changed.";
  // The folder may be someone else's, and a field shows only the start of a long command.
  return "This command came with the recording. Run it only if you trust it: " +
         to_qt(printable(record::join_words(open_provenance_->request.command)));
}

void RecordPage::start() {
  const Result<record::Provenance> what = form_->value();
  if (!what || recorder_->running()) return;
  if (std::error_code error; !std::filesystem::is_directory(what->working_folder, error)) {
    status_->setText(from_path(what->working_folder) + " is no folder.");
    return;
  }
  store_setting(kLastRecordingKey, to_qt(record::to_text(*what)));
  output_->restart();
  const Result<> started = recorder_->start(*what);
  show_state();
  if (!started) status_->setText(plain_message(started.error().message));
}

void RecordPage::finish(const std::filesystem::path& folder, const QString& how) {
  output_->flush();
  show_state();
  status_->setText(how + (folder.empty() ? " Nothing was recorded." : " Its logs are in " + from_path(folder)));
  if (folder.empty()) {
    Q_EMIT wants_front();
    return;
  }
  // One that is open already is followed to its end.
  if (const Context* const open = host_.context(); open != nullptr && open->request().paths == std::vector{folder})
    return;
  LoadRequest request{.paths = {folder}};
  const bool again = is_again();
  if (again) {
    request.options = host_.context()->request().options;
    request.options.range.reset();
    request.runtime = host_.context()->recording().runtime;
  }
  before_ = again ? host_.context()->shared_recording() : nullptr;
  awaited_ = folder;
  Q_EMIT host_.open(request, again ? KeepPlace::Yes : KeepPlace::No);
}

void RecordPage::step_window() {
  recorder_->step_window();
  show_state();
  if (recorder_->phase() == preload::Phase::After) open_growing();
}

void RecordPage::open_growing() {
  Q_EMIT host_.open({.paths = {recorder_->folder()}}, KeepPlace::No);
}

QString RecordPage::running_status() const {
  switch (recorder_->phase()) {
    case preload::Phase::Before:
      return "The program runs, and is not sampled yet. " + recorder_->progress();
    case preload::Phase::Inside:
      return recorder_->progress() + " Stop ends the program as Ctrl+C does, and keeps its logs.";
    case preload::Phase::After:
      break;
  }
  return "The window of time has closed. The program runs on, unrecorded.";
}

void RecordPage::show_state() {
  const bool running = recorder_->running();
  const Result<record::Provenance> what = form_->value();
  form_->setEnabled(!running);
  record_->setText(caption_after_icon(is_again() ? "Record again" : "Record"));
  record_->setEnabled(what && !running);
  const bool is_waiting = recorder_->phase() == preload::Phase::Before;
  window_->setVisible(running && recorder_->phase() != preload::Phase::After && what && what->request.has_window());
  window_->setText(caption_after_icon(is_waiting ? "Start sampling" : "Stop sampling"));
  look_->setVisible(running && !is_waiting);
  stop_->setVisible(running);
  stop_->setText(caption_after_icon(recorder_->stop_count() == 0   ? "Stop"
                                    : recorder_->stop_count() == 1 ? "Terminate"
                                                                   : "Kill"));
  status_->setText(running      ? running_status()
                   : !what      ? plain_message(what.error().message)
                   : is_again() ? again_hint()
                                : "");
}

}  // namespace

std::unique_ptr<Page> make_record_page(Host& host) {
  return std::make_unique<RecordPage>(host);
}

}  // namespace jitlens::views
