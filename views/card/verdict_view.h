#pragma once

#include <QScrollArea>

#include "views/card/card_view.h"

namespace jitlens::views {

/// A card at the top of a page. It is as tall as its text, but scrolls before it would crowd out the list below.
class VerdictView : public QScrollArea {
 public:
  VerdictView();

  CardView& card() const { return *card_; }
  QSize sizeHint() const override;
  QSize minimumSizeHint() const override { return {0, sizeHint().height()}; }

 protected:
  bool event(QEvent* event) override;

 private:
  CardView* card_ = new CardView(CardView::Form::Embedded);
};

}  // namespace jitlens::views
