#include "views/inlining/replay_page.h"

#include <QComboBox>

#include "core/base/unicode.h"
#include "core/present/inlining/inline_trees.h"
#include "core/present/inlining/replay_report.h"
#include "views/card/card_view.h"
#include "views/inlining/tree_page.h"
#include "views/list/list_view.h"
#include "views/shared/controls.h"
#include "views/shared/file_dialogs.h"
#include "views/shared/strings.h"

namespace jitlens::views {

ReplayPage::ReplayPage(Context& context)
    : Page("Replay", "repeat"),
      context_(context),
      job_(context.shared_recording()),
      case_(new QComboBox),
      differences_only_(tool_button("list-filter", "Differences only")),
      verdict_(new CardView(CardView::Form::Embedded)),
      list_(new ListView(context)) {
  differences_only_->setCheckable(true);
  QToolButton* const add =
      tool_button("folder-open", "Add a run's log…", "Open the log of the original run, or of the rerun, with this");
  list_->add_control(case_);
  list_->add_control(differences_only_);
  list_->add_control(add);
  case_->hide();
  auto* const margin = new QVBoxLayout;
  margin->setContentsMargins(20, 16, 20, 12);
  margin->addWidget(verdict_);
  QVBoxLayout* const column = tight_column(this);
  column->addLayout(margin);
  column->addWidget(list_, 1);
  setFocusProxy(list_);

  connect(case_, &QComboBox::activated, this, [this] { show_case(); });
  connect(differences_only_, &QToolButton::toggled, this, [this] { show_case(); });
  connect(add, &QToolButton::clicked, this, [this] { add_logs(); });
  connect(verdict_, &CardView::link_followed, &context.navigator(), &Navigator::go);
  open_source_on_activation(*list_, context);
}

Page::Fit ReplayPage::fit(const Place& place) const {
  const auto* const call = std::get_if<CallId>(&place);
  if (call == nullptr || cases_.empty()) return Fit::None;
  const analysis::ReplayCase& replay = cases_[case_->currentIndex()];
  const CompilationId owner = context_.recording().calls[*call].compilation;
  return owner == replay.before().compilation || owner == replay.rerun.compilation ? Fit::CanShow : Fit::None;
}

void ReplayPage::show_place(const Place& place) {
  list_->select_place(place);
}

void ReplayPage::showEvent(QShowEvent* event) {
  Page::showEvent(event);
  if (std::exchange(has_started_, true)) return;
  job_.start([recording = &context_.recording()](Progress&) { return analysis::replay_cases(*recording); },
             [this](std::vector<analysis::ReplayCase> cases) { list_cases(std::move(cases)); });
}

void ReplayPage::list_cases(std::vector<analysis::ReplayCase> cases) {
  cases_ = std::move(cases);
  for (const analysis::ReplayCase& replay : cases_) {
    const CompilationId id = replay.before().compilation;
    case_->addItem(to_qt(printable(present::inline_tree_title(context_.recording(), id) + " " +
                                   present::inline_tree_label(context_.recording(), id))));
  }
  case_->setVisible(cases_.size() > 1);
  show_case();
}

void ReplayPage::show_case() {
  const bool has_case = !cases_.empty();
  differences_only_->setVisible(has_case && cases_[case_->currentIndex()].rerun);
  if (!has_case) {
    verdict_->set_card({.title = "Nothing to compare yet"});
    list_->set_table({.when_empty = "Add the replay file, or the log of the original run."});
    return;
  }
  const analysis::ReplayCase& replay = cases_[case_->currentIndex()];
  verdict_->set_card(present::replay_card(replay));
  list_->load([replay, only = differences_only_->isChecked()] { return present::replay_table(replay, only); });
}

void ReplayPage::add_logs() {
  ask_for_paths(this, "Add the log of the original run or of the rerun", QFileDialog::ExistingFiles, {},
                [this](const QStringList& names) {
                  LoadRequest request = context_.request();
                  std::ranges::transform(names, std::back_inserter(request.paths), to_path);
                  Q_EMIT context_.host().open(request, KeepPlace::Yes);
                });
}

}  // namespace jitlens::views
