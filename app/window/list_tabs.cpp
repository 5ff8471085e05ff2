#include "app/window/list_tabs.h"

#include "core/present/present.h"
#include "views/shared/controls.h"
#include "views/shared/strings.h"

namespace jitlens::app {

ListTabs::ListTabs(views::Context& context)
    : context_(context), strip_(views::styled_frame("toolbar")), stack_(new QStackedLayout) {
  setMinimumWidth(240);
  QVBoxLayout* column = views::tight_column(this);
  column->addWidget(strip_);
  column->addLayout(stack_, 1);
  for (const present::ListKind& kind : present::lists(context.recording())) {
    QToolButton* button = views::tool_button({}, views::to_qt(kind.title));
    button->setParent(strip_);
    button->setProperty("look", "tab");
    button->setCheckable(true);
    button->setChecked(tabs_.empty());
    buttons_.addButton(button, static_cast<int>(tabs_.size()));
    tabs_.push_back({.kind = kind});
  }
  if (tabs_.empty()) return;
  connect(&buttons_, &QButtonGroup::idToggled, this, &ListTabs::refresh);
  connect(&context, &views::Context::scope_changed, this, &ListTabs::refresh);
  connect(&context.navigator(), &views::Navigator::moved, this,
          [this](const Place& place) { current_list()->select_place(place); });
  refresh();
}

QString ListTabs::current_title() const {
  return is_empty() ? QString() : views::to_qt(tabs_[buttons_.checkedId()].kind.title);
}

views::ListView* ListTabs::current_list() const {
  return is_empty() ? nullptr : tabs_[buttons_.checkedId()].list;
}

void ListTabs::show_list(const QString& title) {
  for (int index = 0; index < std::ssize(tabs_); ++index) {
    if (views::to_qt(tabs_[index].kind.title) == title) buttons_.button(index)->setChecked(true);
  }
}

void ListTabs::step(int by) {
  if (is_empty()) return;
  const auto count = static_cast<int>(tabs_.size());
  buttons_.button((buttons_.checkedId() + by + count) % count)->setChecked(true);
  setFocus();
}

void ListTabs::refresh() {
  Tab& tab = tabs_[buttons_.checkedId()];
  if (tab.list == nullptr) {
    tab.list = new views::ListView(context_);
    tab.list->setObjectName(current_title());
    stack_->addWidget(tab.list);
  }
  if (std::exchange(tab.loaded_scope, context_.scope()) != context_.scope()) {
    tab.list->load([make = tab.kind.make, &recording = context_.recording(), scope = context_.scope()] {
      return make(recording, scope);
    });
  }
  // A list that is opened starts with its worst rows, wherever the selection is.
  tab.list->select_place(context_.navigator().current(), views::ListView::Scroll::No);
  stack_->setCurrentWidget(tab.list);
  setFocusProxy(tab.list);
}

// The tabs wrap, where a QTabBar would hide some behind arrows.
void ListTabs::resizeEvent(QResizeEvent* /*event*/) {
  constexpr int kInset = 6;
  QRect next(kInset, 0, 0, 0);
  for (QAbstractButton* button : buttons_.buttons()) {
    next.setSize({button->fontMetrics().horizontalAdvance(button->text()) + 13, button->fontMetrics().height() + 18});
    if (next.right() >= width() && next.left() > kInset) next.moveTo(kInset, next.bottom() + 1);
    button->setGeometry(next);
    next.moveLeft(next.right() + 1);
  }
  strip_->setFixedHeight(next.bottom() + 2);
}

}  // namespace jitlens::app
