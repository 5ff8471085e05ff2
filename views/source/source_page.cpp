#include "views/source/source_page.h"

#include <QAction>
#include <QScopedValueRollback>
#include <QStackedLayout>

#include "core/base/unicode.h"
#include "core/model/source_map.h"
#include "core/present/names.h"
#include "core/present/present.h"
#include "views/shared/controls.h"
#include "views/shared/strings.h"
#include "views/source/editor.h"
#include "views/source/file_lookup.h"
#include "views/text/text_view.h"

namespace jitlens::views {

SourcePage::SourcePage(Context& context, ScriptId script)
    : Page(to_qt(printable(shortened(present::file_name(context.recording().scripts[script]), 32))), "file-code"),
      context_(context),
      script_(script),
      job_(context.shared_recording()),
      view_(new TextView(context)),
      missing_(new EmptyState),
      stack_(new QStackedLayout) {
  QVBoxLayout* column = tight_column(this);
  add_controls(*add_bar(*column));
  column->addLayout(stack_, 1);
  stack_->addWidget(view_);
  stack_->addWidget(missing_);
  setFocusProxy(view_);
  view_->setAccessibleName(windowTitle());
  // What was clicked is under the pointer, and must not scroll away from there.
  connect(view_, &TextView::activated, this, [this](const Place& place) {
    const QScopedValueRollback clicked(navigating_, true);
    context_.navigator().go(place);
  });
  connect(view_, &TextView::stepped_to, this, [this](const Place& place) {
    const QScopedValueRollback stepped(navigating_, true);
    context_.navigator().step(place);
  });
  load();
}

void SourcePage::add_controls(QHBoxLayout& bar) {
  const Script& script = context_.recording().scripts[script_];
  auto* path = new ElidedLabel(Qt::ElideLeft);
  path->set_text(to_qt(printable(shortened(script.name, 1000))));
  bar.setSpacing(2);
  bar.addSpacing(4);
  bar.addWidget(path, 1);
  const auto add_button = [&](QToolButton* button, auto action) {
    connect(button, &QToolButton::clicked, this, action);
    bar.addWidget(button);
  };
  if (script.generated || script.source_map) {
    add_button(tool_button("repeat", script.generated ? "Show generated" : "Show original",
                           "The same spot on the other side of the source map"),
               [this] { switch_sides(); });
  }
  add_button(tool_button("chevron-up", {}, "Previous mark (Shift+F8)"), [this] { view_->step_to_mark(false); });
  add_button(tool_button("chevron-down", {}, "Next mark (F8)"), [this] { view_->step_to_mark(true); });
  add_button(tool_button("search", {}, "Find in file (Ctrl+F)"), [this] { view_->start_find(); });
  auto* edit = new QAction(icon("external-link"), "Open in editor", this);
  edit->setShortcut(QKeySequence("Ctrl+E"));
  connect(edit, &QAction::triggered, this, [this] { open_in_editor(context_, caret_position(), this); });
  view_->addAction(edit);
  add_button(tool_button("external-link", {}, "Open in editor (Ctrl+E)"), [edit] { edit->trigger(); });
}

void SourcePage::load() {
  job_.start(
      [&recording = context_.recording(), id = script_](Progress&) { return present::annotate(recording, id); },
      [this](present::Annotations annotations) {
        const Script& script = context_.recording().scripts[script_];
        const Result<SourceText>& text = script.text.get();
        if (!text) {
          missing_->set_message("The source is not at hand", plain_message(text.error().message), "file-question-mark");
          missing_->set_button("Locate the file…", [this, &script] { ask_for_file(context_, script.name, this); });
          stack_->setCurrentWidget(missing_);
          return;
        }
        view_->set_text({context_.shared_recording(), &*text}, std::move(annotations), present::file_name(script));
        show_place(wanted_);
      });
}

Position SourcePage::position_of(const Place& place) const {
  const Location location = present::location_of(context_.recording(), place);
  if (location.original.script == script_) return location.original;
  return location.logged.script == script_ ? location.logged : Position();
}

Page::Fit SourcePage::fit(const Place& place) const {
  return position_of(place) ? Fit::CanShow : Fit::None;
}

void SourcePage::show_place(const Place& place) {
  wanted_ = position_of(place);
  if (job_.running() || navigating_ || wanted_.line == 0) return;
  view_->go_to_byte(view_->text().byte_at({.line = wanted_.line, .column = wanted_.column}));
}

Position SourcePage::caret_position() const {
  if (stack_->currentWidget() != view_) return {.script = script_, .line = wanted_.line, .column = wanted_.column};
  const SourceText::Point point = view_->text().point_at(view_->caret());
  return {.script = script_, .line = point.line, .column = point.column};
}

void SourcePage::switch_sides() {
  const Recording& recording = context_.recording();
  const Script& script = recording.scripts[script_];
  const Position here = caret_position();
  const Location current = present::location_of(recording, context_.navigator().current());
  Position there;
  if (script.generated) {
    there =
        current.original == here ? current.logged : recording.scripts[script.generated].source_map->generated_of(here);
    if (!there) there = {.script = script.generated};
  } else {
    there = script.source_map->original_of(here);
    for (const ScriptId id : recording.scripts.ids()) {
      if (!there && recording.scripts[id].generated == script_) there = {.script = id};
    }
  }
  if (there) context_.navigator().go(there);
}

}  // namespace jitlens::views
