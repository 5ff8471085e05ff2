#include "app/window/workspace.h"

#include <QApplication>

#include "views/shared/controls.h"
#include "views/timeline/strip.h"

namespace jitlens::app {
namespace {

// Of the window's width, the most that the two side panes take together.
constexpr double kSideShareBesideSource = 0.54;
constexpr double kSideShareBesideGraphs = 0.42;
constexpr double kMostSideShare = 0.85;  // Once the user has dragged them.

}  // namespace

Workspace::Workspace() : splitter_(new QSplitter), documents_(new Documents) {
  splitter_->setChildrenCollapsible(false);
  splitter_->addWidget(documents_);
  views::tight_column(this)->addWidget(splitter_, 1);
  connect(splitter_, &QSplitter::splitterMoved, this, [this] {
    dragged_ = true;
    if (lists_->isVisible()) widths_.lists = lists_->width();
    if (details_->isVisible()) widths_.details = details_->width();
  });
}

void Workspace::set_context(views::Context* context) {
  delete std::exchange(lists_, nullptr);
  delete std::exchange(details_, nullptr);
  delete std::exchange(timeline_, nullptr);
  documents_->set_context(context);
  if (context == nullptr) return;
  const Recording& recording = context->recording();
  const bool wide_pages = recording.sites.empty() && (recording.graphs || recording.listings);
  side_share_ = wide_pages ? kSideShareBesideGraphs : kSideShareBesideSource;
  lists_ = new ListTabs(*context);
  details_ = new DetailsPane(*context);
  splitter_->insertWidget(0, lists_);
  splitter_->addWidget(details_);
  if (std::unique_ptr<QWidget> strip = views::make_timeline(*context)) {
    timeline_ = views::styled_frame("footer");
    timeline_->setFocusProxy(strip.get());
    views::tight_column(timeline_)->addWidget(strip.release());
    layout()->addWidget(timeline_);
  }
  show_panes(panes_);
}

void Workspace::show_panes(Panes panes) {
  panes_ = panes;
  if (lists_ == nullptr) return;
  lists_->setVisible(panes.lists && !lists_->is_empty());
  details_->setVisible(panes.details);
  if (timeline_ != nullptr) timeline_->setVisible(panes.timeline);
  apply_widths();
}

void Workspace::set_widths(settings::PaneWidths widths) {
  widths_ = widths;
  // Those from an earlier session were dragged to where they are too.
  dragged_ = widths != settings::PaneWidths();
  apply_widths();
}

// In a narrow window the side panes shrink too.
void Workspace::apply_widths() {
  if (lists_ == nullptr) return;
  const int lists = lists_->isHidden() ? 0 : widths_.lists;
  const int details = details_->isHidden() ? 0 : widths_.details;
  const double scale =
      std::min(1.0, width() * (dragged_ ? kMostSideShare : side_share_) / std::max(1, lists + details));
  const auto left = static_cast<int>(lists * scale);
  const auto right = static_cast<int>(details * scale);
  splitter_->setSizes({left, width() - left - right - 2, right});
}

void Workspace::resizeEvent(QResizeEvent* /*event*/) {
  apply_widths();
}

void Workspace::step_focus(int by) {
  std::vector<QWidget*> panes{lists_, documents_->current_page(), details_, timeline_};
  std::erase_if(panes, [](const QWidget* pane) { return pane == nullptr || !pane->isVisible(); });
  const QWidget* focused = QApplication::focusWidget();
  const auto count = std::ssize(panes);
  auto index =
      std::ranges::find_if(panes, [&](const QWidget* pane) { return pane->isAncestorOf(focused); }) - panes.begin();
  index = index == count ? 0 : (index + by + count) % count;
  if (count > 0) panes[index]->setFocus(Qt::TabFocusReason);
}

}  // namespace jitlens::app
