#pragma once

#include <QComboBox>

namespace jitlens::views {

/// A combo box for long items. It asks for the width of the longest, shortens the current one if it gets less, and
/// shows them whole in its list.
class ChoiceBox : public QComboBox {
 public:
  /// `name` is its objectName.
  ChoiceBox(const QString& name, const QString& tooltip);

  QSize minimumSizeHint() const override;
  void showPopup() override;

 protected:
  void paintEvent(QPaintEvent* event) override;
};

}  // namespace jitlens::views
