#pragma once

#include <oneapi/tbb/task_group.h>

#include <new>

namespace jitlens::io {

/// A task group that may be left at any time: what has not started is dropped, and the rest is waited for.
class Tasks : public tbb::task_group {
 public:
  Tasks() = default;
  Tasks(const Tasks&) = delete;
  Tasks& operator=(const Tasks&) = delete;

  ~Tasks() {
    cancel();
    try {
      wait();
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): nobody wants the results any more.
    }
  }
};

}  // namespace jitlens::io
