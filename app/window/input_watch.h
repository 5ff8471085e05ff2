#pragma once

#include <QTimer>

#include <functional>

#include "views/shared/context.h"
#include "views/shared/job.h"

namespace jitlens::app {

/// Looks now and then whether an input of the recording was rewritten or deleted, and says so once. It polls, because
/// a QFileSystemWatcher loses a file that is replaced and sees nothing on a network drive.
class InputWatch {
 public:
  struct Change {
    QString name;
    bool deleted = false;
  };

  InputWatch(std::shared_ptr<const Recording> recording, std::function<void(const Change&)> report);

 private:
  views::Job job_;
  QTimer timer_;
  bool told_of_deletion_ = false;
};

}  // namespace jitlens::app
