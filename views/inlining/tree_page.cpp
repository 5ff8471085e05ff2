#include "views/inlining/tree_page.h"

#include <QSignalBlocker>

#include <algorithm>

#include "core/base/overloaded.h"
#include "core/base/unicode.h"
#include "core/present/compilation_names.h"
#include "core/present/inlining/inline_trees.h"
#include "core/present/present.h"
#include "views/list/list_view.h"
#include "views/shared/choice_box.h"
#include "views/shared/controls.h"
#include "views/shared/strings.h"

namespace jitlens::views {

InlineTreePage::InlineTreePage(Context& context)
    : Page("Inlining", "list-tree"),
      context_(context),
      title_(new ElidedLabel(Qt::ElideMiddle, Role::Text)),
      compilation_(new ChoiceBox("compilation", "The compilation to show")),
      other_(new ChoiceBox("compared", "Another compilation of this method, to show beside it")),
      failures_only_(tool_button("list-filter", "Failures only")),
      list_(new ListView(context)) {
  failures_only_->setCheckable(true);
  list_->setObjectName("inline tree");
  list_->add_control(other_);
  list_->add_control(failures_only_);
  QVBoxLayout* const column = tight_column(this);
  QHBoxLayout* const bar = add_bar(*column);
  title_->setMinimumWidth(140);
  bar->addWidget(title_, 1);
  bar->addWidget(compilation_);
  column->addWidget(list_, 1);
  setFocusProxy(list_);

  connect(compilation_, &QComboBox::activated, this, [this](int index) { context_.navigator().go(choices_[index]); });
  connect(other_, &QComboBox::currentIndexChanged, this, [this] { fill_list(); });
  connect(failures_only_, &QToolButton::toggled, this, [this] { fill_list(); });
  list_->open_source_on_activation();
}

CompilationId InlineTreePage::tree_for(const Place& place) const {
  const Recording& recording = context_.recording();
  const auto of_function = [&](FunctionId id) {
    if (!id) return CompilationId();
    return shown_ && recording.compilations[shown_].function == id ? shown_ : present::main_inline_tree(recording, id);
  };
  return std::visit(
      Overloaded{[&](CompilationId id) { return present::has_inline_tree(recording, id) ? id : CompilationId(); },
                 [&](CallId id) { return recording.calls[id].compilation; },
                 [&](FunctionId id) { return of_function(id); },
                 [&](SiteId id) { return of_function(recording.sites[id].function); },
                 [](const auto&) { return CompilationId(); }},
      place);
}

Page::Fit InlineTreePage::fit(const Place& place) const {
  if (std::holds_alternative<SiteId>(place) || !tree_for(place)) return Fit::None;
  // Without a line, the source has nothing to show.
  const bool has_line = present::location_of(context_.recording(), place).shown().line > 0;
  const auto* const compilation = std::get_if<CompilationId>(&place);
  const bool has_calls = compilation != nullptr && context_.recording().compilations[*compilation].call_count > 0;
  return has_calls || !has_line ? Fit::Home : Fit::CanShow;
}

void InlineTreePage::show_place(const Place& place) {
  show_tree(tree_for(place));
  const auto* const call = std::get_if<CallId>(&place);
  if (call == nullptr) return;
  if (failures_only_->isChecked() && !compared() &&
      std::ranges::count(present::inline_tree_calls(context_.recording(), shown_, true), *call) == 0) {
    failures_only_->setChecked(false);
  }
  list_->select_place(place);
}

void InlineTreePage::showEvent(QShowEvent* event) {
  Page::showEvent(event);
  const CompilationId current = tree_for(context_.navigator().current());
  if (current || !shown_) show_tree(current ? current : present::first_inline_tree(context_.recording()));
}

void InlineTreePage::show_tree(CompilationId id) {
  if (!id || id == shown_) return;
  shown_ = id;
  title_->set_text(to_qt(printable(present::inline_tree_title(context_.recording(), id))));
  list_choices();
  fill_list();
}

void InlineTreePage::list_choices() {
  const Recording& recording = context_.recording();
  const QSignalBlocker quiet(other_);
  const CompilationId was_compared = compared();
  choices_ = present::inline_trees_of(recording, recording.compilations[shown_].function);
  compilation_->clear();
  other_->clear();
  other_->addItem("Compare with…");
  for (const CompilationId id : choices_) {
    compilation_->addItem(to_qt(present::inline_tree_label(recording, id)));
    if (id == shown_) {
      compilation_->setCurrentIndex(compilation_->count() - 1);
      continue;
    }
    other_->addItem(to_qt(present::compilation_label(recording, id)), id.index());
    if (id == was_compared) other_->setCurrentIndex(other_->count() - 1);
  }
  other_->setVisible(choices_.size() > 1);
}

CompilationId InlineTreePage::compared() const {
  return other_->currentIndex() > 0 ? CompilationId(other_->currentData().toUInt()) : CompilationId();
}

void InlineTreePage::fill_list() {
  if (!shown_) return;
  const CompilationId other = compared();
  other_->setItemText(0, other ? "Do not compare" : "Compare with…");
  failures_only_->setText(caption_after_icon(other ? "Differences only" : "Failures only"));
  list_->load([recording = &context_.recording(), shown = shown_, other, only = failures_only_->isChecked()] {
    if (!other) return present::inline_tree_table(*recording, shown, only);
    return present::comparison_table({{recording, shown}, "This one"}, {{recording, other}, "The other"}, only);
  });
}

}  // namespace jitlens::views
