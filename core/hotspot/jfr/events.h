#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "core/base/hash.h"
#include "core/hotspot/jfr/buffer_allocations.h"
#include "core/hotspot/jfr/constants.h"
#include "core/hotspot/jfr/decoded_chunk.h"

namespace jitlens::hotspot::jfr {

/// Copies the events that jitlens uses into a DecodedChunk. Those of all other types are passed over unread.
class Events {
 public:
  Events(const Metadata& metadata, Constants& constants, const ChunkPlace& place, DecodedChunk& chunk);
  Events(const Events&) = delete;
  Events& operator=(const Events&) = delete;
  ~Events() = default;

  /// `body` is past the record's size and type, and fails if the event is damaged.
  void add(std::uint64_t type, Cursor& body) {
    if (const auto found = handlers_.find(type); found != handlers_.end()) found->second(body);
  }
  /// Chooses among the kinds of samples, which would otherwise count the same time twice.
  void finish();

 private:
  /// Has `handle` called with those fields of each event of the type.
  template <typename Handle, typename... Names>
  void on(std::string_view event, Handle handle, Names... fields);

  void handle_samples();
  void handle_memory();
  void handle_compilers();
  void handle_description();
  void add_setting(std::string_view event, std::string_view name, Value value);

  const Metadata& metadata_;
  Constants& constants_;
  const ChunkPlace& place_;
  DecodedChunk& chunk_;
  HashMap<std::uint64_t, std::function<void(Cursor&)>> handlers_;

  bool samples_execution_ = false;
  std::vector<SampleEvent> cpu_time_samples_;
  std::uint64_t cpu_nanoseconds_ = 0;
  std::uint64_t cpu_samples_lost_ = 0;
  std::vector<SampleEvent> wall_samples_;
  BufferAllocations buffers_;
  // What the keys of their places refer to.
  const Field* thread_field_ = nullptr;
  const Field* stack_field_ = nullptr;
  const Field* class_field_ = nullptr;
};

}  // namespace jitlens::hotspot::jfr
