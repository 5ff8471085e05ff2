#include "app/window/follower.h"

#include <QApplication>

#include <algorithm>
#include <utility>

#include "core/io/file.h"
#include "core/load/manifest.h"
#include "core/present/lookup.h"

namespace jitlens::app {
namespace {

constexpr int kStillnessMs = 1500;

bool has_news(const Recording& recording) {
  return std::ranges::any_of(recording.inputs,
                             [](const InputFile& input) { return input.file && input.file->changed_on_disk(); }) ||
         (recording.inputs.front().file && !is_being_recorded(recording.inputs.front().file->path().parent_path()));
}

/// Reading must leave the processors to the program, so a large recording is read more seldom.
int pause_ms_for(const Recording& recording) {
  constexpr std::uint64_t kBytesPerMs = 50'000;
  std::uint64_t bytes = 0;
  for (const InputFile& input : recording.inputs) bytes += input.size;
  return kStillnessMs + static_cast<int>(bytes / kBytesPerMs);
}

}  // namespace

Follower::Follower(views::Context& context, std::function<void(Loader::Loaded)> show)
    : context_(context), show_(std::move(show)) {
  since_input_.start();
  QApplication::instance()->installEventFilter(this);
  connect(&timer_, &QTimer::timeout, this, &Follower::look);
  timer_.start(pause_ms_for(context.recording()));
}

bool Follower::eventFilter(QObject* /*watched*/, QEvent* event) {
  const QEvent::Type type = event->type();
  if (type == QEvent::KeyPress || type == QEvent::MouseButtonPress || type == QEvent::MouseMove ||
      type == QEvent::Wheel)
    since_input_.start();
  return false;
}

bool Follower::is_user_still() const {
  return since_input_.hasExpired(kStillnessMs) && QApplication::activePopupWidget() == nullptr &&
         QApplication::activeModalWidget() == nullptr;
}

void Follower::look() {
  if (job_.running() || !is_user_still()) return;
  job_.start(
      [request = context_.request(), before = context_.shared_recording(),
       place = context_.navigator().current()](Progress& progress) -> std::optional<Loader::Loaded> {
        if (!has_news(*before)) return std::nullopt;
        // Logs are moved when they are put away, so a failure passes.
        const Result<std::shared_ptr<const Recording>> after = load(request, progress);
        if (!after) return std::nullopt;
        return Loader::Loaded{.recording = *after, .place = present::same_place(*before, place, **after)};
      },
      [this](std::optional<Loader::Loaded> loaded) {
        if (loaded && is_user_still()) std::exchange(show_, nullptr)(std::move(*loaded));
      },
      [](const Error&) { /* It looks again in a moment. */ });
}

}  // namespace jitlens::app
