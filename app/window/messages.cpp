#include "app/window/messages.h"

#include <QPainter>

#include "views/shared/strings.h"

namespace jitlens::app {

Banner::Banner(const QString& name)
    : icon_(new views::IconLabel({}, 16)), message_(views::plain_label()), button_(new QPushButton) {
  setObjectName(name);

  message_->setWordWrap(true);
  message_->setMinimumWidth(1);
  message_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  QToolButton* dismiss = views::tool_button("x", {}, "Dismiss");
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(14, 6, 8, 6);
  row->setSpacing(10);
  row->addWidget(icon_);
  row->addWidget(message_, 1);
  row->addWidget(button_);
  row->addWidget(dismiss);
  connect(dismiss, &QToolButton::clicked, this, &QWidget::hide);
  connect(button_, &QPushButton::clicked, this, [this] { std::invoke(std::function(action_)); });
  hide();
}

void Banner::show_message(present::Tone tone, const QString& message, const QString& action_text,
                          std::function<void()> action) {
  constexpr qsizetype kLongestMessage = 1000;
  tone_ = tone;
  icon_->set_icon(views::icon(tone));
  message_->setText(views::plain_message(message.left(kLongestMessage).toStdString()));
  action_ = std::move(action);
  button_->setText(action_text);
  button_->setVisible(action_ != nullptr);
  show();
  update();
}

void Banner::paintEvent(QPaintEvent* /*event*/) {
  const views::Theme& theme = views::theme();
  QPainter painter(this);
  painter.fillRect(rect(), theme.colour(views::Role::Border));
  painter.fillRect(rect().adjusted(0, 0, 0, -1), theme.blended(theme.colour(tone_), 0.14));
}

Toast::Toast(QWidget* window) : Overlay(window), message_(views::plain_label()) {
  QHBoxLayout* row = views::tight_row(this);
  row->setContentsMargins(16, 9, 16, 9);
  row->addWidget(message_);
  setAttribute(Qt::WA_TransparentForMouseEvents);
  timer_.setSingleShot(true);
  connect(&timer_, &QTimer::timeout, this, &QWidget::hide);
}

void Toast::show_message(const QString& message) {
  constexpr int kShortestMs = 2500;
  constexpr int kMsPerLetter = 60;
  message_->setText(fontMetrics().elidedText(message, Qt::ElideMiddle, parentWidget()->width() - 80));
  layout()->invalidate();
  QRect bottom({}, layout()->sizeHint());
  bottom.moveCenter({parentWidget()->width() / 2, parentWidget()->height() - 56});
  show_at(bottom);
  timer_.start(std::max(kShortestMs, kMsPerLetter * static_cast<int>(message_->text().size())));
}

}  // namespace jitlens::app
