#pragma once

#include <QElapsedTimer>
#include <QTimer>

#include <functional>

#include "app/window/loader.h"

namespace jitlens::app {

/// Reads a recording again and again while `jitlens record` writes to it, in the background and without a word. Showing
/// the result makes all views anew, so that waits until the user has been still for a moment.
class Follower : public QObject {
 public:
  /// `show` is called once, and may delete this.
  Follower(views::Context& context, std::function<void(Loader::Loaded)> show);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void look();
  bool is_user_still() const;

  views::Context& context_;
  std::function<void(Loader::Loaded)> show_;
  views::Job job_;
  QTimer timer_;
  QElapsedTimer since_input_;
};

}  // namespace jitlens::app
