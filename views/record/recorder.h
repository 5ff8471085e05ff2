#pragma once

#include <QProcess>
#include <QTimer>

#include <chrono>
#include <filesystem>
#include <optional>

#include "core/base/result.h"
#include "core/record/request.h"
#include "core/record/system/preload.h"
#include "views/shared/job.h"

namespace jitlens::views {

/// Runs `jitlens record` in the background, one recording at a time.
class Recorder : public QObject {
  Q_OBJECT

 public:
  explicit Recorder(QObject* parent);
  ~Recorder() override;

  /// The default is the running program.
  void set_jitlens(const std::filesystem::path& executable);
  Result<> start(const record::Provenance& what);
  bool running() const { return process_.state() != QProcess::NotRunning; }
  /// As Ctrl+C the first time. A program that ignores it is terminated by the second call, and killed by the third.
  void stop();
  int stop_count() const { return stop_count_; }
  /// Starts the window of time, or stops it.
  void step_window();

  // While it runs.
  const std::filesystem::path& folder() const { return folder_; }
  preload::Phase phase() const { return phase_; }
  /// A sentence with the time and the size.
  QString progress() const;
  Q_SIGNAL void progressed();

  /// Standard output and error, in the order of their writing.
  Q_SIGNAL void printed(const QByteArray& bytes);
  /// `folder` is empty if nothing was recorded. `how` is a sentence on how the program ended.
  Q_SIGNAL void ended(const std::filesystem::path& folder, const QString& how);

 private:
  void look();
  void finish(const QString& how);

  QProcess process_;
  std::filesystem::path folder_;
  std::optional<Busy> busy_;
  int stop_count_ = 0;
  QTimer timer_;
  Job looking_;
  std::chrono::steady_clock::time_point start_;
  preload::Phase phase_ = preload::Phase::Inside;
  record::Request request_;
  std::uint64_t bytes_ = 0;
};

}  // namespace jitlens::views
