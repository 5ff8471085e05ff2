#include "views/shared/job.h"

#include <QCoreApplication>
#include <QEventLoop>
#include <QPointer>
#include <QThreadPool>
#include <QTimer>

namespace jitlens::views {
namespace {

int busy_count = 0;

// More threads than cores, so that a hover card never queues behind a load or behind cancelled work.
QThreadPool& job_threads() {
  constexpr int kThreads = 16;
  static QPointer<QThreadPool> pool;
  if (!pool) {
    pool = new QThreadPool(qApp);
    pool->setMaxThreadCount(kThreads);
    qAddPostRoutine([] { pool->waitForDone(); });
  }
  return *pool;
}

}  // namespace

Busy::Busy() {
  ++busy_count;
}

Busy::~Busy() {
  --busy_count;
}

bool Busy::wait_for_all(int limit_ms) {
  QTimer limit;
  limit.setSingleShot(true);
  limit.start(limit_ms);
  // What one round delivers can post more work, such as a paint that asks for colours, and a change of size
  // climbs one layout in each.
  constexpr int kQuietRounds = 10;
  for (int quiet = 0; quiet < kQuietRounds && limit.isActive(); quiet = busy_count == 0 ? quiet + 1 : 0) {
    QCoreApplication::processEvents(busy_count == 0 ? QEventLoop::AllEvents : QEventLoop::WaitForMoreEvents);
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
  }
  return busy_count == 0;
}

void run_in_background(std::function<void()> work, std::function<void()> done) {
  job_threads().start([work = std::move(work), done = std::move(done), busy = std::make_shared<Busy>()]() mutable {
    work();
    // It takes `busy` back to the UI thread.
    QMetaObject::invokeMethod(
        qApp,
        [done = std::move(done), busy = std::move(busy)] {
          if (done) done();
        },
        Qt::QueuedConnection);
  });
}

void Job::cancel() {
  if (progress_) progress_->cancel();
  progress_.reset();
  running_.reset();
}

void Job::launch(std::function<Delivery(Progress&)> work) {
  cancel();
  progress_ = std::make_shared<Progress>();
  running_ = std::make_unique<Busy>();
  job_threads().start([this, work = std::move(work), progress = progress_, keep_alive = keep_alive_] {
    if (progress->cancelled()) return;
    // Only the UI thread cancels, so a job that is not cancelled there still exists.
    auto deliver = [this, progress, keep_alive, delivery = work(*progress)] {
      if (progress->cancelled()) return;
      progress_.reset();
      running_.reset();
      delivery();
    };
    if (!progress->cancelled()) QMetaObject::invokeMethod(qApp, std::move(deliver), Qt::QueuedConnection);
  });
}

}  // namespace jitlens::views
