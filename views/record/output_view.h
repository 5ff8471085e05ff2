#pragma once

#include <QPlainTextEdit>
#include <QStringDecoder>
#include <QTimer>

namespace jitlens::views {

/// The end of what a program prints, as plain text. However fast it prints, the window stays responsive.
class OutputView : public QPlainTextEdit {
 public:
  explicit OutputView(QWidget* parent = nullptr);

  void add(const QByteArray& bytes);
  /// Shows what add() is still holding back.
  void flush();
  void restart();

 private:
  QByteArray pending_;
  QStringDecoder decoder_{QStringDecoder::Utf8};
  QTimer timer_;
};

}  // namespace jitlens::views
