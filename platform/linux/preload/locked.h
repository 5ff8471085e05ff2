#pragma once

#include <pthread.h>

#include <cerrno>

namespace jitlens::preload {

/// Leaves errno as the program had it.
void with_lock(pthread_mutex_t& mutex, auto work) {
  const int error = errno;
  ::pthread_mutex_lock(&mutex);
  work();
  ::pthread_mutex_unlock(&mutex);
  errno = error;
}

}  // namespace jitlens::preload
