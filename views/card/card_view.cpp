#include "views/card/card_view.h"

#include <QApplication>
#include <QClipboard>
#include <QContextMenuEvent>
#include <QMenu>
#include <QScrollBar>
#include <QTextBlock>
#include <QtMath>

#include "core/present/writers/markdown.h"
#include "views/card/card_document.h"
#include "views/shared/strings.h"
#include "views/shared/theme.h"

namespace jitlens::views {

CardView::CardView(Form form, QWidget* parent) : QTextBrowser(parent), form_(form) {
  setOpenLinks(false);
  setFrameShape(NoFrame);
  setWordWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
  document()->setUndoRedoEnabled(false);
  if (form == Form::Embedded) {
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  }
  // Queued, because whoever follows the link may give this view another card while Qt still works on the old one.
  connect(
      this, &QTextBrowser::anchorClicked, this,
      [this](const QUrl& url) {
        if (const std::size_t link = url.toString().toULong(); link < links_.size()) {
          Q_EMIT link_followed(Place(links_[link]));
        }
      },
      Qt::QueuedConnection);
  connect(&theme(), &Theme::changed, this, &CardView::rebuild);
}

void CardView::set_card(present::Card card) {
  card_ = std::move(card);
  rebuild();
  verticalScrollBar()->setValue(0);
}

void CardView::rebuild() {
  const int scrolled = verticalScrollBar()->value();
  clear();
  document()->setDocumentMargin(form_ == Form::Pane ? 16 : form_ == Form::Hover ? 13 : 0);
  links_ = write_card(card_, {.brief = form_ == Form::Hover, .pixel_ratio = devicePixelRatioF()}, *document());
  moveCursor(QTextCursor::Start);
  setAccessibleName(to_qt(card_.title));
  fit_height();
  verticalScrollBar()->setValue(scrolled);
}

void CardView::fit_height() {
  if (form_ != Form::Embedded) return;
  document()->setTextWidth(viewport()->width());
  setFixedHeight(qCeil(document()->size().height()) + 2);
}

void CardView::resizeEvent(QResizeEvent* event) {
  QTextBrowser::resizeEvent(event);
  fit_height();
}

QSize CardView::natural_size(int max_width) const {
  document()->setTextWidth(max_width);
  const int width = std::min(max_width, qCeil(document()->idealWidth()) + 2);
  document()->setTextWidth(width);
  return {width, qCeil(document()->size().height())};
}

QRect CardView::reveal_link(const std::function<bool(const Place&)>& wanted) {
  for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
    for (auto part = block.begin(); !part.atEnd(); ++part) {
      const QTextCharFormat format = part.fragment().charFormat();
      if (!format.isAnchor() || !wanted(links_.at(format.anchorHref().toULong()))) continue;
      QTextCursor cursor(document());
      cursor.setPosition(part.fragment().position());
      setTextCursor(cursor);
      return cursorRect(cursor).adjusted(1, 0, 4, 0);
    }
  }
  return {};
}

void CardView::copy_as_markdown() const {
  QApplication::clipboard()->setText(to_qt(present::to_markdown(card_)));
}

void CardView::contextMenuEvent(QContextMenuEvent* event) {
  auto* menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  menu->addAction("Copy", this, &QTextEdit::copy)->setEnabled(textCursor().hasSelection());
  menu->addAction(icon("copy"), "Copy as Markdown", this, &CardView::copy_as_markdown);
  menu->popup(event->globalPos());
}

}  // namespace jitlens::views
